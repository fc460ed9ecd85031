#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/place.hpp"

namespace pinakes::decode {

/// What makes a stored picture upright: it is mirrored first, and then its rows become columns.
struct Turn {
  bool left_to_right = false;
  bool top_to_bottom = false;
  bool transposed = false;

  /// The upright size for a stored one, and the other way round.
  [[nodiscard]] Size of(Size size) const { return transposed ? Size{size.height, size.width} : size; }
};

/// Stored pixels, whose rows lie `row_step` bytes apart, as upright rows with no padding.
[[nodiscard]] std::vector<std::uint8_t> upright(const std::uint8_t* pixels, std::ptrdiff_t row_step, Size stored,
                                                int channels, Turn turn);

}  // namespace pinakes::decode
