#include "decode/recording/timeline.hpp"

#include <algorithm>
#include <cmath>

namespace pinakes::decode {
namespace {

constexpr Seconds longest_step_back = 0.5;
constexpr Seconds longest_pause = 10;
/// How far apart the streams of one part may end.
constexpr Seconds ragged_end = 1;

}  // namespace

Seconds Timeline::correction(int stream, TimeSpan packet) {
  auto& clock = clocks_.try_emplace(stream, Clock{latest_}).first->second;
  if (clock.expected) {
    const auto step = [&](Seconds correction) { return packet.start + correction - *clock.expected; };
    // A still picture pauses its own stream while the sound goes on, and that is no jump.
    if (step(clock.correction) < -longest_step_back || packet.start + clock.correction > reached_ + longest_pause) {
      // The first stream to jump sets the correction and the others take it over, which keeps them in step.
      if (std::abs(step(latest_)) > ragged_end) latest_ = *clock.expected - packet.start;
      clock.correction = latest_;
    }
  }
  clock.expected = packet.end + clock.correction;
  reached_ = std::max(reached_, *clock.expected);
  return clock.correction;
}

}  // namespace pinakes::decode
