#pragma once

#include "decode/recording.hpp"

namespace pinakes::analyse {

/// How a frame differs from another, once a small pan or zoom is allowed for.
struct Change {
  double share = 0;  ///< Of the frame that shows something else, from 0 to 1.
  double right = 0;  ///< The pan, as a share of the frame's width.
  double down = 0;   ///< The pan, as a share of the frame's height.
  double zoom = 1;

  /// Where a box of the one frame lies in the other. It is cut to the frame, so it may have no area left.
  [[nodiscard]] Box moved(Box box, Size frame) const;
};

/// Frames are compared by their luma at this size, whatever their shape.
inline constexpr Size sketch_size{128, 72};

[[nodiscard]] Change change_between(const decode::Plane& from, const decode::Plane& to);

/// The mean difference of two planes of one size, in grey levels.
[[nodiscard]] double difference(const decode::Plane& a, const decode::Plane& b);

/// The mean distance of a plane from its mean, in grey levels. It is near 0 for a blank frame.
[[nodiscard]] double contrast(const decode::Plane& plane);

}  // namespace pinakes::analyse
