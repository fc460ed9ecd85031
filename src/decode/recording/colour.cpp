#include <algorithm>
#include <array>
#include <cmath>

#include "decode/recording/frame.hpp"

extern "C" {
#include <libavutil/csp.h>
}

// FFmpeg's scaler can map colours too, but spends seconds on a table for each new thread and size.

namespace pinakes::decode {
namespace {

using Colour = std::array<float, 3>;
using Matrix = std::array<Colour, 3>;

/// From other primaries to those of sRGB, in linear light.
constexpr Matrix from_bt709{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr Matrix from_p3{{{1.2249, -0.2249, 0}, {-0.0421, 1.0421, 0}, {-0.0196, -0.0786, 1.0982}}};
constexpr Matrix from_bt2020{{{1.6605, -0.5876, -0.0729}, {-0.1246, 1.1329, -0.0083}, {-0.0182, -0.1006, 1.1188}}};

/// In cd/m²: white paper in an HDR picture (ITU-R BT.2408), and the display that HLG is made for.
constexpr double paper_white = 203;
constexpr double peak = 1000;
/// Light up to this share of white stays as it is, and all above it is eased into the room that is left.
constexpr float knee = 0.5;
/// The light is indexed by its square root, which gives the shadows fine steps.
constexpr int encoding_steps = 1023;

/// The light that each level stands for, with white at 1.
std::array<float, 256> light_of_levels(AVColorTransferCharacteristic transfer, bool high_range) {
  const auto shown = av_csp_itu_eotf(high_range ? transfer : AVCOL_TRC_BT709);
  std::array<float, 256> light{};
  for (std::size_t level = 0; level < light.size(); ++level) {
    std::array<double, 3> grey{};
    grey.fill(static_cast<double>(level) / 255);
    shown(high_range ? peak : paper_white, 0, grey.data());
    light[level] = static_cast<float>(grey[0] / paper_white);
  }
  return light;
}

std::uint8_t level_of(float light) {
  static const auto levels = [] {
    std::array<std::uint8_t, encoding_steps + 1> table{};
    constexpr double gamma = 2.4;
    for (int i = 0; i <= encoding_steps; ++i)
      table[i] = std::lround(255 * std::pow(1.0 * i / encoding_steps, 2 / gamma));
    return table;
  }();
  return levels[std::lrint(std::sqrt(std::clamp(light, 0.F, 1.F)) * encoding_steps)];
}

/// One factor for all three channels, so that hues stay.
float dimming(const Colour& colour) {
  const float brightest = std::ranges::max(colour);
  if (brightest <= knee) return 1;
  const float over = (brightest - knee) / (1 - knee);
  return (knee + (1 - knee) * over / (1 + over)) / brightest;
}

}  // namespace

void map_to_srgb(Image& image, AVColorPrimaries primaries, AVColorTransferCharacteristic transfer) {
  const bool high_range = transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67;
  const bool p3 = primaries == AVCOL_PRI_SMPTE431 || primaries == AVCOL_PRI_SMPTE432;
  if (!high_range && !p3 && primaries != AVCOL_PRI_BT2020) return;
  const Matrix& matrix = p3 ? from_p3 : primaries == AVCOL_PRI_BT709 ? from_bt709 : from_bt2020;
  const auto light = light_of_levels(transfer, high_range);

  for (std::size_t i = 0; i < image.pixels.size(); i += 3) {
    auto* pixel = &image.pixels[i];
    Colour colour;
    std::ranges::transform(matrix, colour.begin(), [&](const Colour& row) {
      return row[0] * light[pixel[0]] + row[1] * light[pixel[1]] + row[2] * light[pixel[2]];
    });
    const float factor = high_range ? dimming(colour) : 1;
    std::ranges::transform(colour, pixel, [&](float channel) { return level_of(channel * factor); });
  }
}

}  // namespace pinakes::decode
