#pragma once

#include <array>
#include <optional>
#include <vector>

#include "models/roles.hpp"

namespace pinakes::models {

/// A region as a level strip of this height, its first corner at the top left. Past the picture's edge, the edge is
/// repeated.
[[nodiscard]] Image straightened(const Image& image, const TextRegion& region, int height);

/// Where a strip holds two lines, the share of the way down it at which they part.
[[nodiscard]] std::optional<float> gap_between_lines(const Image& strip);

/// The picture as PP-OCR takes it: a blue, a green and a red plane, each as `(value / 255 - mean) / deviation`.
[[nodiscard]] std::vector<float> bgr_planes(const Image& image, std::array<float, 3> mean,
                                            std::array<float, 3> deviation);

}  // namespace pinakes::models
