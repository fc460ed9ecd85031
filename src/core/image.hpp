#pragma once

#include <cstdint>
#include <vector>

#include "core/place.hpp"

namespace pinakes {

/// An upright sRGB picture: three bytes a pixel, rows from the top, no padding.
struct Image {
  Size size;
  std::vector<std::uint8_t> pixels;
};

/// The picture at another size, filtered so that shrinking does not alias.
[[nodiscard]] Image resized(const Image& image, Size size);

/// A part of a picture, which must lie inside it.
[[nodiscard]] Image cropped(const Image& image, Box part);

/// The size of the same shape whose sides are `factor` times as long, each at least one pixel.
[[nodiscard]] Size scaled(Size size, double factor);

/// The largest size of the same shape with no side over `longest`. It never enlarges.
[[nodiscard]] Size fitted(Size size, int longest);

/// A box in a picture of size `from`, as it lies in the same picture at size `to`.
[[nodiscard]] Box rescaled(Box box, Size from, Size to);

}  // namespace pinakes
