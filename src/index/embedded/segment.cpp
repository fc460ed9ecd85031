#include "index/embedded/segment.hpp"

#include <algorithm>
#include <limits>

#include "index/embedded/dots.hpp"

namespace pinakes::index {
namespace {

/// Finds a key among `count` sorted ones, reading only those that it must.
std::optional<std::uint32_t> look_up(std::string_view key, std::uint32_t count, const auto& key_at) {
  for (std::uint32_t low = 0, high = count; low < high;) {
    const auto middle = low + (high - low) / 2;
    const auto order = key_at(middle).compare(key);
    if (order == 0) return middle;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::uint32_t> Segment::find(std::string_view id) const {
  return look_up(id, root_.items.count, [&](auto item) { return this->id(item); });
}

std::vector<layout::Posting> Segment::postings(std::string_view term) const {
  const auto row =
      look_up(term, root_.terms.count, [&](auto i) { return file_.text(file_.read(root_.terms, i).term); });
  return layout::postings_from(row ? file_.text(file_.read(root_.terms, *row).postings) : "");
}

std::vector<bool> Segment::passing(const Filter& filter) const {
  const auto since = filter.since ? layout::day_number(*filter.since) : 0;
  const auto until = filter.until ? layout::day_number(*filter.until) : std::numeric_limits<std::uint32_t>::max();
  std::vector<bool> passes;
  for (const auto& item : items()) {
    const bool of_kind = filter.kinds.empty() || std::ranges::contains(filter.kinds, static_cast<Kind>(item.kind));
    passes.push_back(of_kind && since <= item.date && item.date <= until);
  }

  const auto require_one_of = [&, rows = entries()](std::span<const std::string> values, auto term_of) {
    std::vector<bool> still(passes.size());
    for (const auto& value : values) {
      for (const auto posting : postings(term_of(value))) {
        const auto item = rows[posting.entry].item;
        still[item] = passes[item];
      }
    }
    passes = std::move(still);
  };
  if (!filter.collections.empty()) require_one_of(filter.collections, layout::collection_term);
  for (const auto& tag : filter.tags) require_one_of({&tag, 1}, layout::tag_term);
  return passes;
}

void Segment::dots(Space space, const Vector& query, const std::vector<bool>& allowed, std::span<float> scores) const {
  const auto rows = entries();
  for (const auto& block : file_.read(root_.vectors)) {
    if (static_cast<Space>(block.space) != space || block.size != query.size()) continue;
    const auto owners = file_.read(block.entries);
    const auto scales = file_.read(block.scales);
    const auto values = file_.read(block.values);
    for (std::size_t i = 0; i < owners.size(); ++i) {
      if (allowed[rows[owners[i]].item]) scores[owners[i]] = scales[i] * dot_bytes(query, &values[i * block.size]);
    }
  }
}

Candidate Segment::candidate(std::uint32_t entry) const {
  const auto& item = file_.read(root_.items, file_.read(root_.entries, entry).item);
  return {.item = std::string{file_.text(item.id)},
          .name = std::string{entry == item.first_entry ? file_.text(item.name) : ""},
          .entry = layout::entry_from(file_.text(file_.read(root_.cards, entry)))};
}

std::size_t Part::live_entries() const {
  auto count = segment->entries().size();
  const auto items = segment->items();
  for (const auto item : dead) count -= items[item].entries;
  return count;
}

}  // namespace pinakes::index
