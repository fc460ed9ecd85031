#pragma once

#include <span>
#include <vector>

#include "models/roles.hpp"

namespace pinakes::models {

[[nodiscard]] float distance(Point a, Point b);

/// The region's shorter side, which is the size of its characters whichever way they run.
[[nodiscard]] float thickness(const TextRegion& region);

/// Whether the middle of `part` lies in `line`, and its characters are not much smaller.
[[nodiscard]] bool is_part_of(const TextRegion& part, const TextRegion& line);

/// The upright box around a region, cut to a picture of this size.
[[nodiscard]] Box bounds(const TextRegion& region, Size within);
[[nodiscard]] TextRegion corners(Box box);

/// A region that was found in a copy, at `size`, of one `part` of a picture, as it lies in that picture.
[[nodiscard]] TextRegion placed(TextRegion region, Size size, Box part);

/// A level slice of a region, between two shares of the way down it.
[[nodiscard]] TextRegion slice(const TextRegion& region, float from, float to);

/// The smallest rectangle, at any angle, that holds all the points, with `margin(width, height)` added on each side.
[[nodiscard]] TextRegion rectangle_around(std::vector<Point> points, float (*margin)(float, float));

/// The indexes of the regions, by rows from the top and from the left within a row.
[[nodiscard]] std::vector<std::size_t> reading_order(std::span<const TextRegion> regions);
[[nodiscard]] std::vector<TextRegion> in_reading_order(std::span<const TextRegion> regions);

}  // namespace pinakes::models
