#include "analyse/video/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analyse/video/likeness.hpp"

namespace pinakes::analyse {
namespace {

constexpr int fewest_samples = 3;
constexpr Seconds sample_spacing = 1.5;
constexpr Seconds candidate_spacing = 0.25;
constexpr std::size_t most_candidates = 10;
constexpr Seconds stretch_length = 6;
/// A shot is cut into stretches only once this much of it is sure to remain.
constexpr Seconds shortest_remainder = 2;
constexpr Seconds run_up = 8;
/// Two times that are closer than this are one frame's.
constexpr Seconds instant = 0.001;

}  // namespace

Sampler::Sampler(Seconds from) : from_{from}, detector_{first_needed()}, start_{from}, end_{from} {}

Seconds Sampler::first_needed() const { return std::max(0.0, from_ - run_up); }

std::vector<Stretch> Sampler::see(const decode::Frame& frame) {
  if (frame.at().end < first_needed()) return {};
  auto thumbnail = frame.luma(ShotDetector::thumbnail);
  const auto starts = detector_.see(frame.at().start, thumbnail);
  if (frame.at().end > from_ + instant || from_ == 0) consider(frame, std::move(thumbnail));
  end_ = std::max(end_, frame.at().end);
  return advance(starts, std::min(detector_.decided_until(), frame.at().start));
}

std::vector<Stretch> Sampler::finish() {
  auto stretches = advance(detector_.finish(), end_);
  stretches.push_back(close(end_, true));
  return stretches;
}

/// Shots are decided seconds later, and holding every frame until then would take gigabytes at 4K. So frames are held
/// a few times a second, and after each jump, which may open a shot of only a few frames.
void Sampler::consider(const decode::Frame& frame, decode::Plane thumbnail) {
  const bool first = last_thumbnail_.pixels.empty();
  const double change = first ? 0 : difference(last_thumbnail_, thumbnail);
  if (first || change > 2 * last_difference_ + 4) frames_owed_ = fewest_samples;
  last_thumbnail_ = std::move(thumbnail);
  last_difference_ = change;
  if (frames_owed_ == 0 && frame.at().end <= next_candidate_) return;
  frames_owed_ = std::max(0, frames_owed_ - 1);
  next_candidate_ = frame.at().start + candidate_spacing;
  undecided_.push_back({frame});
}

std::vector<Stretch> Sampler::advance(const std::vector<Seconds>& starts, Seconds decided) {
  std::vector<Stretch> stretches;
  const auto cut_long_shot = [&](Seconds lasts_until) {
    admit(lasts_until);
    while (lasts_until >= start_ + stretch_length + shortest_remainder) {
      // A stretch ends where a frame starts: at a low frame rate, one frame may outlast it.
      const auto next = std::ranges::lower_bound(candidates_, start_ + stretch_length, {}, &Candidate::time);
      if (next == candidates_.end()) break;
      stretches.push_back(close(next->time(), false));
    }
  };
  for (const Seconds start : starts) {
    if (start <= start_ + instant) continue;
    cut_long_shot(start);
    stretches.push_back(close(start, true));
  }
  cut_long_shot(decided);
  return stretches;
}

void Sampler::admit(Seconds until) {
  for (; !undecided_.empty() && undecided_.front().time() < until - instant; undecided_.pop_front()) {
    candidates_.push_back({undecided_.front().frame, detector_.in_transition(undecided_.front().time())});
    if (candidates_.size() <= most_candidates) continue;
    const auto gap_without = [&](std::size_t i) { return candidates_[i + 1].time() - candidates_[i - 1].time(); };
    std::size_t spare = 1;
    for (std::size_t i = 2; i + 1 < candidates_.size(); ++i) {
      if (gap_without(i) < gap_without(spare)) spare = i;
    }
    candidates_.erase(candidates_.begin() + spare);
  }
}

Stretch Sampler::close(Seconds end, bool ends_shot) {
  const auto later = std::ranges::lower_bound(candidates_, end - instant, {}, &Candidate::time);
  std::vector<Candidate> own{candidates_.begin(), later};
  candidates_.erase(candidates_.begin(), later);

  Stretch stretch{{std::exchange(start_, end), end}, ends_shot, {}};
  const Seconds length = stretch.at.length();
  const int count = std::max(fewest_samples, static_cast<int>(std::min(length, stretch_length) / sample_spacing));
  for (int i = 0; i < count && !own.empty(); ++i) {
    const Seconds ideal = stretch.at.start + length * (i + 0.5) / count;
    const auto best = std::ranges::min_element(
        own, {}, [&](const Candidate& each) { return std::pair{each.mixed, std::abs(each.time() - ideal)}; });
    stretch.samples.push_back(best->frame);
    own.erase(best);
  }
  std::ranges::sort(stretch.samples, {}, [](const decode::Frame& frame) { return frame.at().start; });
  return stretch;
}

}  // namespace pinakes::analyse
