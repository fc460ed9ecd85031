#pragma once

#include <memory>
#include <vector>

#include "decode/recording.hpp"

namespace pinakes::analyse {

/// Splits a video into shots at cuts, fades, dissolves and wipes. Give it every frame, in the order shown. It keeps
/// thumbnails of the last few seconds, and no frames.
class ShotDetector {
 public:
  /// The shot under way at `from` is never reported.
  explicit ShotDetector(Seconds from);
  ~ShotDetector();

  /// The starts of the new shots that have now been decided, in order. It looks ahead, so they lie in the past.
  /// After a gradual change, the shot starts in the middle of it.
  [[nodiscard]] std::vector<Seconds> see(const decode::Frame& frame);
  /// The same, for a frame's `luma(thumbnail)`.
  [[nodiscard]] std::vector<Seconds> see(Seconds at, const decode::Plane& luma);
  static constexpr Size thumbnail{64, 36};

  /// No start before this time is still to be reported. It trails the newest frame by at most about 2.5 s.
  [[nodiscard]] Seconds decided_until() const;
  /// Whether the picture at this time is a mix of two shots, and so a poor one to look at. Ask about times before
  /// `decided_until()`.
  [[nodiscard]] bool in_transition(Seconds time) const;

  /// The remaining starts, after the last frame.
  [[nodiscard]] std::vector<Seconds> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pinakes::analyse
