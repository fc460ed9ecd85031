#pragma once

#include <array>
#include <vector>

#include "models/roles.hpp"

namespace pinakes::models {

/// A part of a picture, which must lie inside it.
[[nodiscard]] Image cropped(const Image& image, Box part);

/// A region as a level strip of this height, its first corner at the top left. Past the picture's edge, the edge is
/// repeated.
[[nodiscard]] Image straightened(const Image& image, const TextRegion& region, int height);

/// The picture as PP-OCR takes it: a blue, a green and a red plane, each as `(value / 255 - mean) / deviation`.
[[nodiscard]] std::vector<float> bgr_planes(const Image& image, std::array<float, 3> mean,
                                            std::array<float, 3> deviation);

}  // namespace pinakes::models
