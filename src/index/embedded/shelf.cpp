#include "index/embedded/shelf.hpp"

#include <algorithm>
#include <limits>

#include "index/embedded/draft.hpp"

namespace pinakes::index {
namespace {

/// A segment is made in memory, so it is closed at about this many entries.
constexpr std::size_t full_segment = 16'384;
constexpr std::size_t parts_in_a_merge = 8;
constexpr int changes_at_once = 16;

/// Turns the log's changes in (after, until] into parts. `wanted` sees each change first.
std::vector<Part> parts_from(Log& log, std::int64_t after, std::int64_t until, const Keep& keep,
                             const std::function<bool(const Change&)>& wanted) {
  Shelf made;
  Draft draft;
  std::size_t entries = 0;
  const auto close = [&] {
    if (!draft.empty()) made.parts.push_back({std::make_shared<const Segment>(keep(segment_of(draft))), after});
    draft.clear();
    entries = 0;
  };
  for (bool more = true; more;) {
    auto changes = log.after(after, changes_at_once);
    std::erase_if(changes, [&](const Change& change) { return change.sequence > until; });
    more = !changes.empty();
    for (auto& change : changes) {
      after = change.sequence;
      if (!wanted(change)) continue;
      made.drop(change.item);
      draft.erase(change.item);
      if (!change.listing) continue;
      entries += std::max<std::size_t>(1, change.listing->entries.size());
      draft.emplace(std::move(change.item), std::move(*change.listing));
      if (entries >= full_segment) close();
    }
  }
  close();
  return std::move(made.parts);
}

/// The next run of parts to make again, or none.
std::span<Part> due(std::span<Part> parts) {
  for (auto& part : parts) {
    if (part.live_entries() * 3 < part.segment->entries().size() * 2) return {&part, 1};
  }
  // Only neighbours can be merged. A part is rewritten only if that at least doubles it, so seldom.
  for (std::size_t first = 0; first + parts_in_a_merge <= parts.size(); ++first) {
    const auto run = parts.subspan(first, parts_in_a_merge);
    std::size_t total = 0;
    std::size_t largest = 0;
    for (const auto& part : run) {
      total += part.live_entries();
      largest = std::max(largest, part.live_entries());
    }
    if (largest < full_segment / 2 && largest * 2 <= total) return run;
  }
  return {};
}

}  // namespace

void Shelf::drop(std::string_view item) {
  for (auto& part : parts) {
    if (const auto row = part.segment->find(item)) part.dead.insert(*row);
  }
}

bool Shelf::catch_up(Log& log, const Keep& keep) {
  const auto before = through;
  auto fresh = parts_from(log, through, std::numeric_limits<std::int64_t>::max(), keep, [&](const Change& change) {
    drop(change.item);
    through = change.sequence;
    last_item = change.item;
    return true;
  });
  parts.insert(parts.end(), fresh.begin(), fresh.end());
  return through != before;
}

bool Shelf::merge(Log& log, const Keep& keep) {
  const auto run = due(parts);
  if (run.empty()) return false;
  const auto is_alive = [&](const Change& change) {
    return std::ranges::any_of(run, [&](const Part& part) {
      const auto row = part.segment->find(change.item);
      return row && !part.dead.contains(*row);
    });
  };
  const auto first = parts.begin() + (run.data() - parts.data());
  const auto after = first == parts.begin() ? 0 : first[-1].through;
  const auto made = parts_from(log, after, run.back().through, keep, is_alive);
  parts.insert(parts.erase(first, first + std::ssize(run)), made.begin(), made.end());
  return true;
}

bool Shelf::follows(Log& log) const {
  if (through == 0) return true;
  const auto next = log.after(through - 1, 1);
  return !next.empty() && (next.front().sequence > through || next.front().item == last_item);
}

}  // namespace pinakes::index
