#include "search/moments.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace pinakes::search {
namespace {

/// A neighbour lengthens a moment only if it matches nearly as well, so that a good shot is not blurred by a fair one.
constexpr double nearly_as_good = 0.9;
constexpr Seconds longest_gap = 1;
constexpr std::int64_t longest_gap_in_characters = 8;
/// Something longer than this, such as a logo or a lecture's only shot, is not the same moment as all that it spans.
constexpr Seconds longest_moment = 30;
/// What a second sense adds when it agrees, as a share of its own score.
constexpr double agreement = 0.1;

const Entry& entry_of(const Scored* hit) { return hit->candidate.entry; }

/// Objects and scenes are one sense.
FindingType sense_of(const Entry& entry) {
  const bool seen = entry.evidence.empty() || entry.evidence.front().type == FindingType::object;
  return seen ? FindingType::scene : entry.evidence.front().type;
}

/// Two shots can match a query equally well and still show different things.
bool alike(const Entry& one, const Entry& other) {
  if (sense_of(one) != sense_of(other)) return false;
  const auto subject = [](const Entry& entry, FindingType type) {
    const auto first = std::ranges::find(entry.evidence, type, &Evidence::type);
    return first != entry.evidence.end() ? std::string_view{first->text} : "";
  };
  return subject(one, FindingType::object) == subject(other, FindingType::object) &&
         subject(one, FindingType::scene) == subject(other, FindingType::scene);
}

bool is_timed(const Place& at) { return at.start && at.end; }
bool is_counted(const Place& at) { return at.offset && at.length; }

/// The place that covers both, if they touch.
std::optional<Place> joined(const Place& one, const Place& other) {
  if (is_timed(one) && is_timed(other)) {
    if (std::max(*one.start, *other.start) - std::min(*one.end, *other.end) > longest_gap) return std::nullopt;
    return Place{.start = std::min(one.start, other.start), .end = std::max(one.end, other.end)};
  }
  if (!is_counted(one) || !is_counted(other) || one.page != other.page) return std::nullopt;
  const auto start = std::min(*one.offset, *other.offset);
  const auto length = std::max(*one.offset + *one.length, *other.offset + *other.length) - start;
  if (length - *one.length - *other.length > longest_gap_in_characters) return std::nullopt;
  return Place{.page = one.page, .offset = start, .length = length};
}

bool coincide(const Place& one, const Place& other) {
  if (!is_timed(one) || !is_timed(other)) return !one.start && !other.start && !one.offset && one.page == other.page;
  const Seconds overlap = std::min(*one.end, *other.end) - std::max(*one.start, *other.start);
  const auto [shorter, longer] = std::minmax({*one.end - *one.start, *other.end - *other.start});
  return overlap >= shorter / 2 && (longer <= longest_moment || overlap >= longer / 2);
}

/// One item's finer hits, which come the best first.
std::vector<Moment> merged(const std::vector<const Scored*>& hits) {
  auto in_order = hits;
  std::ranges::stable_sort(in_order, {}, [](const Scored* hit) {
    return std::tie(entry_of(hit).at.page, entry_of(hit).at.offset, entry_of(hit).at.start);
  });

  std::vector<Moment> moments;
  std::set<const Scored*> taken;
  for (const auto* leader : hits) {
    if (!taken.insert(leader).second) continue;
    Moment moment{entry_of(leader).at, leader->score, {leader}};
    const auto lengthen = [&](const Scored* hit) {
      if (hit->score < leader->score * nearly_as_good || !alike(entry_of(leader), entry_of(hit))) return;
      const auto longer = joined(moment.at, entry_of(hit).at);
      if (!longer || !taken.insert(hit).second) return;
      moment.at = *longer;
      moment.hits.push_back(hit);
    };
    // Forwards and then backwards, so that a run is followed to both its ends.
    std::ranges::for_each(in_order, lengthen);
    std::for_each(in_order.rbegin(), in_order.rend(), lengthen);

    std::set senses{sense_of(entry_of(leader))};
    for (const auto* hit : hits) {
      if (!coincide(moment.at, entry_of(hit).at) || !taken.insert(hit).second) continue;
      if (senses.insert(sense_of(entry_of(hit))).second) moment.score += agreement * hit->score;
      moment.hits.push_back(hit);
    }
    moments.push_back(std::move(moment));
  }
  return moments;
}

}  // namespace

std::vector<Moment> moments_among(const std::vector<Scored>& hits) {
  struct Item {
    const Scored* whole = nullptr;
    std::vector<const Scored*> finer;
  };
  std::map<std::string_view, Item> items;
  for (const auto& hit : hits) {
    auto& item = items[hit.candidate.item];
    if (hit.candidate.entry.whole) {
      item.whole = &hit;
    } else {
      item.finer.push_back(&hit);
    }
  }

  std::vector<Moment> all;
  for (const auto& [id, item] : items) {
    auto moments = merged(item.finer);
    // The whole item speaks through its best moment, if it has one.
    if (item.whole != nullptr) {
      if (moments.empty()) moments.emplace_back();
      moments.front().score = std::max(moments.front().score, item.whole->score);
      moments.front().hits.push_back(item.whole);
    }
    all.append_range(moments);
  }
  std::ranges::sort(all, {}, [](const Moment& moment) { return std::pair{-moment.score, moment.hits.front()}; });
  return all;
}

}  // namespace pinakes::search
