#include "analyse/shots.hpp"

#include <cstdlib>

namespace pinakes::analyse {

struct ShotDetector::State {
  Seconds decided;
  decode::Plane last;
  double last_change = 0;
};

ShotDetector::ShotDetector(Seconds from) : state_{std::make_unique<State>(from)} {}
ShotDetector::~ShotDetector() = default;

std::vector<Seconds> ShotDetector::see(const decode::Frame& frame) {
  return see(frame.at().start, frame.luma(thumbnail));
}

std::vector<Seconds> ShotDetector::see(Seconds at, const decode::Plane& luma) {
  double change = 0;
  for (std::size_t i = 0; i < state_->last.pixels.size(); ++i)
    change += std::abs(luma.pixels[i] - state_->last.pixels[i]);
  change /= static_cast<double>(luma.pixels.size());
  const bool cut = change > 20 + 2 * state_->last_change;
  *state_ = {at, luma, change};
  return cut ? std::vector{at} : std::vector<Seconds>{};
}

Seconds ShotDetector::decided_until() const { return state_->decided; }
bool ShotDetector::in_transition(Seconds /*time*/) const { return false; }
std::vector<Seconds> ShotDetector::finish() { return {}; }

}  // namespace pinakes::analyse
