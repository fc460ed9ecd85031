#include "index/embedded/scan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pinakes::index::scan {
namespace {

// BM25's usual constants.
constexpr double k1 = 1.2;
constexpr double b = 0.75;

constexpr float none = std::numeric_limits<float>::lowest();

/// One part's scores, entry by entry. A score that was not asked for stays empty.
struct Sheet {
  Sheet(const Part& part, const Filter& filter)
      : segment{*part.segment}, alive(segment.items().size(), true), allowed{segment.passing(filter)} {
    for (const auto item : part.dead) alive[item] = allowed[item] = false;
  }

  const Segment& segment;
  std::vector<bool> alive;
  std::vector<bool> allowed;
  std::vector<float> words, covered, meaning, look;
};

std::vector<Sheet> sheets_for(std::span<const Part> parts, const Filter& filter) {
  std::vector<Sheet> sheets;
  for (const auto& part : parts) sheets.emplace_back(part, filter);
  return sheets;
}

/// The highest scores offered. Ties go by item and place, so that they fall the same way in any index.
class Best {
 public:
  struct Slot {
    double score;
    const Sheet* sheet;
    std::uint32_t entry;
  };

  explicit Best(std::size_t most) : most_{most} {}

  void offer(const Slot& slot) {
    if (heap_.size() == most_) {
      if (most_ == 0 || !beats(slot, heap_.front())) return;
      std::ranges::pop_heap(heap_, beats);
      heap_.pop_back();
    }
    heap_.push_back(slot);
    std::ranges::push_heap(heap_, beats);
  }

  std::vector<Slot> sorted() && {
    std::ranges::sort_heap(heap_, beats);
    return std::move(heap_);
  }

 private:
  static bool beats(const Slot& one, const Slot& other) {
    if (one.score != other.score) return one.score > other.score;
    const auto place = [](const Slot& slot) {
      const auto& segment = slot.sheet->segment;
      return std::pair{segment.id(segment.entries()[slot.entry].item), slot.entry};
    };
    return place(one) < place(other);
  }

  std::size_t most_;
  std::vector<Slot> heap_;
};

void score_words(std::span<Sheet> sheets, std::span<const std::string> terms) {
  double entries = 0;
  double length = 0;
  for (auto& sheet : sheets) {
    const auto items = sheet.segment.items();
    for (std::size_t item = 0; item < items.size(); ++item) {
      if (!sheet.alive[item]) continue;
      entries += items[item].entries;
      length += static_cast<double>(items[item].length);
    }
    sheet.words = sheet.covered = std::vector<float>(sheet.segment.entries().size());
  }
  const double usual_length = std::max(length / std::max(entries, 1.0), 1.0);

  double most = 0;
  for (const auto& term : terms) {
    std::vector<std::vector<layout::Posting>> postings;
    std::uint64_t held = 0;  // An entry with only a doubtful mention holds the term only in part.
    for (const auto& sheet : sheets) {
      const auto rows = sheet.segment.entries();
      for (const auto [entry, weight] : postings.emplace_back(sheet.segment.postings(term))) {
        if (sheet.alive[rows[entry].item]) held += std::min(weight, layout::parts_in_a_mention);
      }
    }
    const double holders = static_cast<double>(held) / layout::parts_in_a_mention;
    const double rarity = std::log1p((entries - holders + 0.5) / (holders + 0.5));
    most += rarity;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
      const auto rows = sheets[i].segment.entries();
      for (const auto [entry, weight] : postings[i]) {
        if (!sheets[i].allowed[rows[entry].item]) continue;
        const double mentions = static_cast<double>(weight) / layout::parts_in_a_mention;
        sheets[i].words[entry] += rarity * mentions / (mentions + k1 * (1 - b + b * rows[entry].length / usual_length));
        sheets[i].covered[entry] += rarity * std::min(mentions, 1.0);
      }
    }
  }
  for (auto& sheet : sheets) {
    for (float& score : sheet.words) score = score > 0 ? static_cast<float>(score / most) : none;
    for (float& share : sheet.covered) share /= most;
  }
}

std::vector<float> dots(const Sheet& sheet, Space space, const Vector& query) {
  if (query.empty()) return {};
  std::vector<float> scores(sheet.segment.entries().size(), none);
  sheet.segment.dots(space, query, sheet.allowed, scores);
  return scores;
}

Candidate scored(const Sheet& sheet, std::uint32_t entry) {
  const auto score = [&](const std::vector<float>& scores) {
    return !scores.empty() && scores[entry] > none ? std::optional{scores[entry]} : std::nullopt;
  };
  auto candidate = sheet.segment.candidate(entry);
  candidate.words = score(sheet.words).value_or(0);
  candidate.covered = score(sheet.covered).value_or(0);
  candidate.meaning = score(sheet.meaning);
  candidate.look = score(sheet.look);
  return candidate;
}

}  // namespace

bool holds(std::span<const Part> parts, Space space) {
  for (const auto& part : parts) {
    const auto items = part.segment->items();
    for (std::uint32_t item = 0; item < items.size(); ++item) {
      if ((items[item].spaces & layout::bit_of(space)) != 0 && !part.dead.contains(item)) return true;
    }
  }
  return false;
}

std::vector<Candidate> candidates(std::span<const Part> parts, const Request& request) {
  auto sheets = sheets_for(parts, request.filter);
  if (!request.terms.empty()) score_words(sheets, request.terms);
  for (auto& sheet : sheets) {
    sheet.meaning = dots(sheet, Space::meaning, request.meaning);
    sheet.look = dots(sheet, Space::look, request.look);
  }

  std::vector<Candidate> found;
  std::set<std::pair<const Sheet*, std::uint32_t>> taken;
  for (const auto by : {&Sheet::words, &Sheet::meaning, &Sheet::look}) {
    Best best{request.depth};
    for (const auto& sheet : sheets) {
      const auto& scores = sheet.*by;
      for (std::uint32_t entry = 0; entry < scores.size(); ++entry) {
        if (scores[entry] > none) best.offer({scores[entry], &sheet, entry});
      }
    }
    for (const auto& slot : std::move(best).sorted()) {
      if (taken.emplace(slot.sheet, slot.entry).second) found.push_back(scored(*slot.sheet, slot.entry));
    }
  }
  return found;
}

std::vector<Candidate> latest(std::span<const Part> parts, const Filter& filter, std::size_t most) {
  const auto sheets = sheets_for(parts, filter);
  Best best{most};
  for (const auto& sheet : sheets) {
    const auto items = sheet.segment.items();
    for (std::size_t item = 0; item < items.size(); ++item) {
      if (sheet.allowed[item]) best.offer({static_cast<double>(items[item].date), &sheet, items[item].first_entry});
    }
  }
  std::vector<Candidate> found;
  for (const auto& slot : std::move(best).sorted()) found.push_back(scored(*slot.sheet, slot.entry));
  return found;
}

}  // namespace pinakes::index::scan
