#include "models/vision/pixels.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "models/runtime/config.hpp"

namespace pinakes::models {

Pixels::Pixels(const Source& source, const Defaults& defaults) {
  const Config config{source, "preprocessor_config.json"};
  const float factor = config.get("do_rescale", true) ? config.get("rescale_factor", 1 / 255.0F) : 1;
  const bool centred = config.get("do_normalize", true);
  const auto mean = config.get("image_mean", defaults.mean);
  const auto deviation = config.get("image_std", defaults.deviation);
  for (std::size_t channel = 0; channel < levels_.size(); ++channel) {
    for (int level = 0; float& value : levels_[channel]) {
      value = factor * static_cast<float>(level++);
      if (centred) value = (value - mean.at(channel)) / deviation.at(channel);
    }
  }
}

std::vector<float> Pixels::of(const Image& image, Size size) const {
  const auto bytes = resized(image, size).pixels;
  std::vector<float> values(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    for (std::size_t channel = 0; channel < 3; ++channel) values[i + channel] = levels_[channel][bytes[i + channel]];
  }
  return values;
}

Image example_picture() {
  constexpr int side = 256;
  constexpr int dot = 6;
  constexpr std::array<std::string_view, 9> word{
      ".###..#####..###..####.", "#...#...#...#...#.#...#", "#.......#...#...#.#...#",
      "#.......#...#...#.#...#", ".###....#...#...#.####.", "....#...#...#...#.#....",
      "....#...#...#...#.#....", "#...#...#...#...#.#....", ".###....#....###..#...."};
  using Colour = std::array<std::uint8_t, 3>;
  const auto colour_at = [&](int x, int y) -> Colour {  // from the middle of the sign
    const double reach = std::max({1.0 * std::abs(x), 1.0 * std::abs(y), (std::abs(x) + std::abs(y)) / std::sqrt(2.0)});
    if (reach > 90) return std::abs(x) < 6 && y > 0 ? Colour{95, 95, 95} : Colour{140, 185, 235};
    const auto column = static_cast<std::size_t>(x + dot * 23 / 2) / dot;
    const auto row = static_cast<std::size_t>(y + dot * 9 / 2) / dot;
    const bool lettered = row < word.size() && column < word[0].size() && word[row][column] == '#';
    return lettered || reach > 84 ? Colour{245, 245, 245} : Colour{200, 20, 30};
  };
  Image image{{side, side}, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) image.pixels.append_range(colour_at(x - side / 2, y - side * 7 / 16));
  }
  return image;
}

}  // namespace pinakes::models
