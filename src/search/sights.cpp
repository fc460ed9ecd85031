#include "search/sights.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

namespace pinakes::search {
namespace {

using Findings = std::vector<const Finding*>;

/// An object with under this share of the area of the largest of its kind is background, and is not counted.
constexpr double least_counted = 1.0 / 8;

double area_of(const Finding& object) {
  return object.at.box ? std::max(1.0, 1.0 * object.at.box->width * object.at.box->height) : 1;
}

/// The findings of one type, by label and then by frame.
struct Sightings {
  Sightings(const Findings& findings, FindingType type) {
    std::set<std::optional<Seconds>> times;
    for (const auto* finding : findings) {
      if (finding->type != type) continue;
      labels[*finding->text][finding->at.start].push_back(finding);
      times.insert(finding->at.start);
    }
    frames = static_cast<double>(times.size());
  }

  std::map<std::string, std::map<std::optional<Seconds>, Findings>> labels;
  double frames = 0;
};

std::vector<Seen> objects_among(const Findings& findings) {
  const Sightings sightings{findings, FindingType::object};
  std::vector<Seen> objects;
  double most = 0;
  for (const auto& [label, frames] : sightings.labels) {
    Seen object{FindingType::object, label};
    std::vector<int> counts;
    double area = 0;
    for (const auto& [time, found] : frames) {
      double largest = 0;
      for (const auto* each : found) {
        largest = std::max(largest, area_of(*each));
        area += area_of(*each);
        object.confidence = std::max(object.confidence, each->confidence.value_or(1));
      }
      counts.push_back(
          std::ranges::count_if(found, [&](auto* each) { return area_of(*each) >= largest * least_counted; }));
    }
    std::ranges::sort(counts);
    object.count = counts[counts.size() / 2];
    // Small things are often what a picture is about, so size counts only gently. A glimpse in one frame counts less.
    object.weight = std::pow(area, 0.25) * std::sqrt(static_cast<double>(frames.size()) / sightings.frames);
    most = std::max(most, object.weight);
    objects.push_back(std::move(object));
  }
  for (auto& object : objects) object.weight *= object.confidence / most;
  return objects;
}

std::vector<Seen> scenes_among(const Findings& findings) {
  const Sightings sightings{findings, FindingType::scene};
  std::vector<Seen> scenes;
  for (const auto& [label, frames] : sightings.labels) {
    double confidence = 0;
    for (const auto& [time, found] : frames) confidence += found.front()->confidence.value_or(1) / sightings.frames;
    // A classifier must choose among labels that may all be true, so its runners-up deserve more than their share.
    scenes.push_back({FindingType::scene, label, confidence, std::sqrt(confidence)});
  }
  return scenes;
}

void add_best(std::vector<Seen>& all, std::vector<Seen> more, std::size_t most) {
  std::ranges::stable_sort(more, std::greater{}, &Seen::weight);
  more.resize(std::min(more.size(), most));
  all.append_range(more);
}

}  // namespace

std::vector<Sight> sights_in(std::span<const Finding> findings, std::span<const View> views) {
  std::map<Seconds, Place> shots;
  for (const auto& finding : findings) {
    if (finding.type == FindingType::shot && finding.at.start) shots[*finding.at.start] = finding.at;
  }

  struct Gathered {
    Sight sight;
    Findings findings;
  };
  std::map<std::tuple<std::optional<int>, std::optional<Seconds>>, Gathered> gathered;
  const auto gathered_at = [&](Place at) -> Gathered& {
    if (auto shot = shots.upper_bound(at.start.value_or(0)); at.start && shot != shots.begin()) {
      if (at.start <= (--shot)->second.end) at = shot->second;
    }
    at.box.reset();
    return gathered.try_emplace({at.page, at.start}, Sight{at}).first->second;
  };
  for (const auto& view : views) {
    if (!view.vector.empty()) gathered_at(view.at).sight.view = &view;
  }
  for (const auto& finding : findings) {
    const bool is_seen = finding.type == FindingType::object || finding.type == FindingType::scene;
    if (is_seen && finding.text) gathered_at(finding.at).findings.push_back(&finding);
  }

  std::vector<Sight> sights;
  sights.reserve(gathered.size());
  for (auto& [place, each] : gathered) {
    // A long take gathers stray labels without end.
    add_best(each.sight.seen, objects_among(each.findings), 40);
    add_best(each.sight.seen, scenes_among(each.findings), 20);
    sights.push_back(std::move(each.sight));
  }
  return sights;
}

}  // namespace pinakes::search
