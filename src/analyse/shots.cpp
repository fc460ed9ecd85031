#include "analyse/shots.hpp"

#include <algorithm>
#include <deque>
#include <limits>

#include "analyse/shots/gradual.hpp"
#include "analyse/shots/sketch.hpp"

namespace pinakes::analyse {
namespace {

/// A picture that comes back within this time was lit by a flash, not cut away from.
constexpr Seconds longest_flash = 0.2;
/// Anything briefer is a glitch, or a mix of its neighbours.
constexpr Seconds briefest_shot = 0.09;
/// A cut must stand out from the changes this near to it.
constexpr Seconds surroundings = 0.3;
/// In `unlikeness`: a cut, and its lead over those changes.
constexpr float least_cut = 0.25;
constexpr float least_lead = 0.2;
/// After a blank this long, even the same picture is a new shot.
constexpr Seconds longest_blink = 0.5;

/// Gradual changes are looked for this far to either side of each frame.
constexpr std::array<Seconds, 7> reaches{0.01, 0.06, 0.14, 0.28, 0.48, 0.74, 1.1};
/// Of the mixes found this near each other, only the clearest counts.
constexpr Seconds rivalry = 0.9;
constexpr Seconds lag = reaches.back() + rivalry + surroundings;

/// A frame that is not blank.
struct Moment {
  Seconds at;
  Sketch sketch;
  float change = 0;  ///< From the moment before.
  Seconds blank_before = 0;
  bool beside_blank = false;
  bool cut = false;
  float clarity = 0;  ///< Above 0 in the middle of a gradual change, which then fills `mixing`.
  TimeSpan mixing;
};

}  // namespace

struct ShotDetector::State {
  Seconds decided;
  std::deque<Moment> moments;
  /// Each moment passes three tests in turn, as the frames that they need arrive. These index the next for each.
  std::size_t next_cut = 0;
  std::size_t next_mix = 0;
  std::size_t next_verdict = 0;
  std::optional<Seconds> blank_since;
  std::optional<Seconds> last_start;
  std::vector<TimeSpan> transitions;

  /// The first and the last moment within a time of this one.
  [[nodiscard]] std::pair<std::size_t, std::size_t> around(std::size_t i, Seconds reach) const {
    auto first = i;
    auto last = i;
    while (first > 0 && moments[i].at - moments[first - 1].at <= reach) --first;
    while (last + 1 < moments.size() && moments[last + 1].at - moments[i].at <= reach) ++last;
    return {first, last};
  }

  /// The third largest change nearby: one or two more may be cuts too, and the smallest are repeated frames.
  [[nodiscard]] float unrest(std::size_t i) const {
    std::vector<float> changes(3);
    const auto [first, last] = around(i, surroundings);
    for (auto j = first; j <= last; ++j) changes.push_back(j == i ? 0 : moments[j].change);
    std::ranges::nth_element(changes, changes.begin() + 2, std::greater{});
    return changes[2];
  }

  /// Whether two pictures differ for more than the time of a flash, on either side.
  [[nodiscard]] bool lasts(std::size_t before, std::size_t after, float needed) const {
    for (auto j = around(before + 1, longest_flash).first; j < before; ++j) {
      if (unlikeness(moments[j].sketch, moments[after].sketch) < needed) return false;
    }
    for (auto j = around(after, longest_flash).second; j > after; --j) {
      if (unlikeness(moments[before].sketch, moments[j].sketch) < needed) return false;
    }
    return true;
  }

  [[nodiscard]] bool is_cut(std::size_t i) const {
    if (i == 0) return false;
    if (moments[i].blank_before > longest_blink) return true;
    const float needed = std::max(least_cut, unrest(i) + least_lead);
    return moments[i].change >= needed && lasts(i - 1, i, needed);
  }

  [[nodiscard]] bool follows_cut(std::size_t i) const {
    const auto first = moments.begin() + around(i, briefest_shot).first;
    return std::any_of(first, moments.begin() + i, [](const Moment& moment) { return moment.cut; });
  }

  /// Whether a cut or a fade already accounts for the change between two moments.
  [[nodiscard]] bool is_broken(std::size_t first, std::size_t last) const {
    const auto end = around(last, surroundings).second;
    for (auto j = around(first, surroundings).first; j <= end; ++j) {
      if (moments[j].beside_blank || (moments[j].cut && j > first && j <= last)) return true;
    }
    return false;
  }

  void look_for_mix(std::size_t i) {
    auto& middle = moments[i];
    if (i == 0 || i + 1 == moments.size()) return;
    for (const Seconds reach : reaches) {
      auto [first, last] = around(i, reach);
      first = std::min(first, i - 1), last = std::max(last, i + 1);
      if (is_broken(first, last)) return;
      const float clarity = clarity_of(middle.sketch, moments[first].sketch, moments[last].sketch);
      // A wider view of the same change is no better unless it shows more of it.
      constexpr float clearer = 1.1;
      if (clarity > middle.clarity * clearer && lasts(first, last, least_cut)) {
        middle.clarity = clarity;
        middle.mixing = {moments[first].at, moments[last].at};
      }
    }
  }

  [[nodiscard]] bool is_clearest_mix(std::size_t i) const {
    const auto& mix = moments[i];
    if (mix.clarity <= 0 || last_start > mix.mixing.start) return false;
    if (!transitions.empty() && mix.at <= transitions.back().end) return false;
    const auto [first, last] = around(i, rivalry);
    for (auto j = i + 1; j <= last; ++j) {
      if (moments[j].clarity > mix.clarity && moments[j].mixing.start < mix.mixing.end) return false;
    }
    return true;
  }

  /// Decides all that can be, once every frame up to this time has been seen.
  std::vector<Seconds> advance(Seconds now) {
    const auto due = [&](std::size_t i, Seconds wait) { return i < moments.size() && moments[i].at + wait <= now; };
    for (; due(next_cut, surroundings); ++next_cut) moments[next_cut].cut = is_cut(next_cut);
    for (; due(next_mix, lag - rivalry); ++next_mix) look_for_mix(next_mix);
    std::vector<Seconds> starts;
    for (; due(next_verdict, lag); ++next_verdict) {
      const auto& moment = moments[next_verdict];
      const bool cut = moment.cut && !follows_cut(next_verdict);
      if (!cut && !is_clearest_mix(next_verdict)) continue;
      if (!cut) transitions.push_back(moment.mixing);
      last_start = starts.emplace_back(moment.at);
    }
    for (; next_verdict > 2 && moments[1].at + lag + reaches.back() < now; --next_cut, --next_mix, --next_verdict) {
      moments.pop_front();
    }
    return starts;
  }
};

ShotDetector::ShotDetector(Seconds from) : state_{std::make_unique<State>(from)} {}
ShotDetector::~ShotDetector() = default;

std::vector<Seconds> ShotDetector::see(const decode::Frame& frame) {
  return see(frame.at().start, frame.luma(thumbnail));
}

std::vector<Seconds> ShotDetector::see(Seconds at, const decode::Plane& luma) {
  auto& moments = state_->moments;
  // Blank frames are passed over, so a fade through black or white is a cut between the faint frames at its sides.
  if (Sketch sketch{luma}; sketch.blank()) {
    state_->blank_since = state_->blank_since.value_or(at);
    if (!moments.empty()) moments.back().beside_blank = true;
  } else {
    const float change = moments.empty() ? 0 : unlikeness(moments.back().sketch, sketch);
    moments.push_back(
        {at, std::move(sketch), change, at - state_->blank_since.value_or(at), state_->blank_since.has_value()});
    state_->blank_since.reset();
  }
  state_->decided = std::max(state_->decided, at - lag);
  return state_->advance(at);
}

Seconds ShotDetector::decided_until() const { return state_->decided; }

bool ShotDetector::in_transition(Seconds time) const {
  const auto found = std::ranges::upper_bound(state_->transitions, time, {}, &TimeSpan::end);
  return found != state_->transitions.end() && found->start < time;
}

std::vector<Seconds> ShotDetector::finish() {
  state_->decided = std::numeric_limits<Seconds>::infinity();
  return state_->advance(state_->decided);
}

}  // namespace pinakes::analyse
