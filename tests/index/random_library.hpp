#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "index/index.hpp"
#include "index/memory_log.hpp"
#include "text/terms.hpp"

namespace pinakes::index {

/// Seeded items and requests, and the answers worked out the plainest way.
class RandomLibrary {
 public:
  explicit RandomLibrary(unsigned seed) : random_{seed} {}

  testing::MemoryLog log;

  std::size_t below(std::size_t bound) { return random_() % bound; }

  /// Adds, replaces or removes one of `items`.
  void change(std::size_t items = 40) {
    const auto id = "item" + std::to_string(below(items));
    if (below(5) == 0) return log.put(id, std::nullopt);
    Listing listing{static_cast<Kind>(below(4)), word(), word() + ".txt", date(), {word(), word(), word()}};
    for (int page = 1, pages = 1 + below(4); page <= pages; ++page) {
      Entry entry{.at = {.page = page}, .meaning = vector(), .look = vector()};
      for (auto count = below(4); count > 0; --count) {
        entry.evidence.push_back({FindingType::text, word() + " " + word(), word(), 0.25 * below(6)});
      }
      listing.entries.push_back(entry);
    }
    log.put(id, listing);
  }

  Request request() {
    Request made{text::sought_terms(word() + " " + word()), vector(), vector(), {}, 1 + below(12)};
    if (below(3) == 0) made.filter.kinds = {static_cast<Kind>(below(4)), static_cast<Kind>(below(4))};
    if (below(4) == 0) made.filter.collections = {word(), word(), word()};
    if (below(4) == 0) made.filter.tags = {word()};
    if (below(4) == 0) made.filter.since = date();
    if (below(4) == 0) made.filter.until = date();
    return made;
  }

  void expect_exhaustive(const Snapshot& snapshot) {
    const auto asked = request();
    auto expected = all_candidates(asked);
    const auto found = snapshot.candidates(asked);
    ASSERT_LE(found.size(), 3 * asked.depth);
    for (const auto& candidate : found) {
      const auto twin = expected.find({candidate.item, candidate.entry.at.page});
      ASSERT_NE(twin, expected.end()) << candidate.item << " is gone, filtered out or given twice";
      EXPECT_EQ(candidate.entry.evidence, twin->second.entry.evidence);
      EXPECT_NEAR(candidate.words, twin->second.words, 1e-5);
      EXPECT_NEAR(candidate.covered, twin->second.covered, 1e-5);
      EXPECT_NEAR(candidate.meaning.value_or(-2), twin->second.meaning.value_or(-2), 0.01);
      EXPECT_NEAR(candidate.look.value_or(-2), twin->second.look.value_or(-2), 0.01);
      expected.erase(twin);
    }
    for (const auto& [place, left] : expected) {
      const auto expect_beaten = [&](auto score) {
        const auto better = std::ranges::count_if(found, [&](auto& each) { return score(each) >= score(left) - 0.01; });
        EXPECT_GE(better, asked.depth) << left.item << " is missing";
      };
      if (left.words > 0) expect_beaten([](const Candidate& each) { return each.words * 1000; });
      if (left.meaning) expect_beaten([](const Candidate& each) { return each.meaning.value_or(-2); });
      if (left.look) expect_beaten([](const Candidate& each) { return each.look.value_or(-2); });
    }
  }

 private:
  std::string word() {
    const char* words[] = {"boat", "dusk", "harbour", "渔船", "黄昏", "船长", "net", "gull", "rope"};
    return words[below(1 + below(std::size(words)))];
  }

  std::string date() { return "2024-0" + std::to_string(1 + below(3)) + "-1" + std::to_string(below(3)); }

  Vector vector() {
    const std::size_t sizes[] = {0, 7, 70, 70};
    Vector made(sizes[below(4)]);
    for (float& value : made) value = std::normal_distribution<float>{}(random_);
    normalise(made);
    return made;
  }

  static bool passes(const Listing& item, const Filter& filter) {
    return (filter.kinds.empty() || std::ranges::contains(filter.kinds, item.kind)) &&
           (filter.collections.empty() || std::ranges::contains(filter.collections, item.collection)) &&
           (filter.tags.empty() || std::ranges::contains(item.tags, filter.tags[0])) &&
           item.date >= filter.since.value_or("0") && item.date <= filter.until.value_or("9");
  }

  std::map<std::pair<std::string, std::optional<int>>, Candidate> all_candidates(const Request& asked) {
    struct Row {
      Candidate candidate;
      bool allowed;
      std::map<std::string, double> mentions;
      double length;
    };
    std::vector<Row> rows;
    double total = 0;
    for (const auto& [id, listing] : log.items()) {
      for (const auto& entry : listing.entries) {
        auto& row = rows.emplace_back(Row{{.item = id, .entry = entry}, passes(listing, asked.filter)});
        for (const auto& term : text::terms(entry.at.page == 1 ? listing.name : "")) ++row.mentions[term];
        for (const auto& [type, words, aliases, weight] : entry.evidence) {
          auto terms = text::terms(words);
          for (const auto& alias : text::terms(aliases)) {
            if (!std::ranges::contains(terms, alias)) terms.push_back(alias);
          }
          for (const auto& term : terms) row.mentions[term] += weight;
          row.length += weight * text::terms(words).size();
        }
        total += row.length;
      }
    }
    std::map<std::string, double> rarities;
    double most = 0;
    for (const auto& term : asked.terms) {
      double holders = 0;
      for (auto& row : rows) holders += std::min(1.0, row.mentions[term]);
      most += rarities[term] = std::log(1 + (rows.size() - holders + 0.5) / (holders + 0.5));
    }
    const auto cosine = [](const Vector& one, const Vector& other) {
      return !one.empty() && one.size() == other.size() ? std::optional{dot(one, other)} : std::nullopt;
    };
    std::map<std::pair<std::string, std::optional<int>>, Candidate> all;
    for (auto& [candidate, allowed, mentions, length] : rows) {
      for (const auto& [term, rarity] : rarities) {
        const double damping = 1.2 * (0.25 + (total > 0 ? 0.75 * length * rows.size() / total : 0));
        candidate.words += rarity / most * mentions[term] / (mentions[term] + damping);
        candidate.covered += rarity / most * std::min(1.0, mentions[term]);
      }
      candidate.meaning = cosine(asked.meaning, candidate.entry.meaning);
      candidate.look = cosine(asked.look, candidate.entry.look);
      if (allowed) all[{candidate.item, candidate.entry.at.page}] = candidate;
    }
    return all;
  }

  std::mt19937 random_;
};

}  // namespace pinakes::index
