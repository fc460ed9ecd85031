#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "decode/recording.hpp"

namespace pinakes::analyse {

/// The upright edges in one glimpse of a video: for each pixel, half the rise in luma from its left to its right.
/// Writing is dense with them, and level ones are left out because a pan does not move them.
struct Edges {
  Seconds time = 0;
  std::vector<std::int8_t> rises;
};

/// Watches a video, a few glimpses a second, for strokes that stand still and that no search for text has covered.
class Strokes {
 public:
  /// Every plane must have the same size.
  void see(Seconds time, const decode::Plane& luma);

  [[nodiscard]] Size size() const { return size_; }
  /// The last second or so, the newest first.
  [[nodiscard]] const std::deque<Edges>& glimpses() const { return glimpses_; }
  /// Whether there have been enough glimpses to tell what stands still.
  [[nodiscard]] bool settled() const { return glimpses_.size() >= still_for; }
  /// The newest edges where they have stood still, and 0 elsewhere.
  [[nodiscard]] const std::vector<std::int8_t>& still() const { return still_; }

  /// The bands where new still strokes crowd as writing does.
  [[nodiscard]] std::vector<Box> fresh_bands() const;
  /// The still strokes there are new no longer.
  void searched(Box part);
  /// For a while, a band in these rows needs more strokes, since the last one held no text.
  void grow_wary(Box part);
  /// Whatever stands still there is new again.
  void forget(Box part);

 private:
  static constexpr std::size_t still_for = 3;

  void find_still();
  void follow_known();

  Size size_;
  std::deque<Edges> glimpses_;
  std::vector<std::int8_t> still_;
  std::vector<std::int8_t> known_;
  std::vector<float> wariness_;  ///< For each row of cells.
};

}  // namespace pinakes::analyse
