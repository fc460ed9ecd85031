#pragma once

#include <algorithm>

#include "core/place.hpp"

namespace pinakes {

[[nodiscard]] inline Box all_of(Size size) { return {0, 0, size.width, size.height}; }
[[nodiscard]] inline Size size_of(Box box) { return {box.width, box.height}; }
[[nodiscard]] inline double area(Box box) { return 1.0 * box.width * box.height; }

/// Of no area where the two do not meet.
[[nodiscard]] inline Box intersection(Box a, Box b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  return {x, y, std::max(0, std::min(a.x + a.width, b.x + b.width) - x),
          std::max(0, std::min(a.y + a.height, b.y + b.height) - y)};
}

/// The smallest box that holds both.
[[nodiscard]] inline Box around(Box a, Box b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

[[nodiscard]] inline Box grown(Box box, int margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

[[nodiscard]] inline bool meet(Box a, Box b) { return area(intersection(a, b)) > 0; }

/// How much of `box` lies in `other`, from 0 to 1.
[[nodiscard]] inline double share_within(Box box, Box other) {
  return area(intersection(box, other)) / std::max(1.0, area(box));
}

}  // namespace pinakes
