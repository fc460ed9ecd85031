#include "decode/turn.hpp"

#include <algorithm>

namespace pinakes::decode {

std::vector<std::uint8_t> upright(const std::uint8_t* pixels, std::ptrdiff_t row_step, Size stored, int channels,
                                  Turn turn) {
  std::ptrdiff_t column_step = channels;
  if (turn.left_to_right) {
    pixels += (stored.width - 1) * column_step;
    column_step = -column_step;
  }
  if (turn.top_to_bottom) {
    pixels += (stored.height - 1) * row_step;
    row_step = -row_step;
  }
  if (turn.transposed) std::swap(row_step, column_step);

  const Size size = turn.of(stored);
  std::vector<std::uint8_t> result(std::size_t{1} * size.width * size.height * channels);
  auto* to = result.data();
  for (int y = 0; y < size.height; ++y) {
    const auto* row = pixels + y * row_step;
    if (column_step == channels) {
      to = std::copy_n(row, size.width * channels, to);
      continue;
    }
    for (int x = 0; x < size.width; ++x) {
      for (int channel = 0; channel < channels; ++channel) *to++ = row[x * column_step + channel];
    }
  }
  return result;
}

}  // namespace pinakes::decode
