#include "index/embedded/draft.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "index/embedded/dots.hpp"
#include "index/embedded/layout.hpp"
#include "text/terms.hpp"

namespace pinakes::index {
namespace {

using namespace layout;

class SegmentWriter {
 public:
  void add(const std::string& id, const Listing& listing) {
    items_.push_back({.id = body_.put(id),
                      .name = body_.put(listing.name),
                      .first_entry = static_cast<std::uint32_t>(entries_.size()),
                      .date = day_number(listing.date),
                      .kind = static_cast<std::uint16_t>(listing.kind)});
    mention(collection_term(listing.collection), 1);
    for (const auto& tag : listing.tags) mention(tag_term(tag), 1);
    // The name does not count towards the length, or a long one would hide what the first entry says.
    for (const auto& term : text::terms(listing.name)) mention(term, parts_in_a_mention);
    // An item in which nothing was found still has its name.
    if (listing.entries.empty()) add(Entry{.whole = true});
    for (const auto& entry : listing.entries) add(entry);
  }

  std::string finish() && {
    std::vector<std::pair<std::string_view, std::string_view>> sorted;
    sorted.reserve(terms_.size());
    for (auto& [term, postings] : terms_) sorted.emplace_back(term, postings.finish());
    std::ranges::sort(sorted);
    std::vector<TermRow> terms(sorted.size());
    // Terms lie apart from postings, so that looking one up touches few blocks.
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i].term = body_.put(sorted[i].first);
    for (std::size_t i = 0; i < terms.size(); ++i) terms[i].postings = body_.put(sorted[i].second);

    std::vector<Array<char>> cards;
    cards.reserve(cards_.size());
    for (const auto& card : cards_) cards.push_back(body_.put(card));

    std::vector<VectorBlock> blocks;
    blocks.reserve(vectors_.size());
    for (const auto& [shape, block] : vectors_) {
      blocks.push_back({static_cast<std::uint32_t>(shape.first), static_cast<std::uint32_t>(shape.second),
                        body_.put(block.entries), body_.put(block.scales), body_.put(block.values)});
    }
    const Root root{body_.put(items_), body_.put(entries_), body_.put(cards), body_.put(terms), body_.put(blocks)};
    return std::move(body_).seal(root);
  }

 private:
  struct Postings {
    std::string bytes;
    std::uint32_t written = 0;
    Posting open{};  ///< The last entry's, whose weight may still grow.

    const std::string& finish() {
      if (open.weight > 0) append_posting(bytes, std::exchange(written, open.entry), open);
      open.weight = 0;
      return bytes;
    }
  };

  struct Vectors {
    std::vector<std::uint32_t> entries;
    std::vector<float> scales;
    std::vector<std::int8_t> values;
  };

  void add(const Entry& entry) {
    std::uint32_t length = 0;
    for (const auto& evidence : entry.evidence) {
      const auto weight = static_cast<std::uint32_t>(std::lround(evidence.weight * parts_in_a_mention));
      if (weight == 0) continue;
      const auto terms = text::terms(evidence.text);
      for (const auto& term : terms) mention(term, weight);
      length += terms.size() * weight;
      for (const auto& alias : std::set{std::from_range, text::terms(evidence.aliases)}) {
        if (!std::ranges::contains(terms, alias)) mention(alias, weight);
      }
    }
    add(Space::meaning, entry.meaning);
    add(Space::look, entry.look);
    cards_.push_back(card_of(entry));
    entries_.push_back({static_cast<std::uint32_t>(items_.size() - 1), length});
    items_.back().length += length;
    ++items_.back().entries;
  }

  void add(Space space, const Vector& vector) {
    if (vector.empty()) return;
    auto& block = vectors_[{space, vector.size()}];
    block.entries.push_back(entries_.size());
    block.scales.push_back(quantise(vector, block.values));
    items_.back().spaces |= bit_of(space);
  }

  /// In the entry that is added next.
  void mention(const std::string& term, std::uint32_t weight) {
    auto& postings = terms_[term];
    if (postings.open.entry != entries_.size()) postings.finish();
    postings.open.entry = entries_.size();
    postings.open.weight += weight;
  }

  Sealer body_;
  std::vector<ItemRow> items_;
  std::vector<EntryRow> entries_;
  std::vector<std::string> cards_;
  std::unordered_map<std::string, Postings> terms_;
  std::map<std::pair<Space, std::size_t>, Vectors> vectors_;
};

}  // namespace

std::string segment_of(const Draft& draft) {
  SegmentWriter writer;
  for (const auto& [id, listing] : draft) writer.add(id, listing);
  return std::move(writer).finish();
}

}  // namespace pinakes::index
