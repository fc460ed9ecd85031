#include "models/ocr/crops.hpp"

#include <algorithm>
#include <cmath>

#include "core/boxes.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::models {
namespace {

void sample(const Image& image, Point at, std::uint8_t* pixel) {
  const auto [width, height] = image.size;
  const float x = std::clamp(at.x - 0.5F, 0.0F, width - 1.0F);
  const float y = std::clamp(at.y - 0.5F, 0.0F, height - 1.0F);
  const int left = static_cast<int>(x);
  const int top = static_cast<int>(y);
  const auto* upper = &image.pixels[3UL * (top * width + left)];
  const auto* lower = top + 1 < height ? upper + 3 * width : upper;
  const int next = left + 1 < width ? 3 : 0;
  const auto mix = [](float a, float b, float share) { return a + (b - a) * share; };
  for (int c = 0; c < 3; ++c) {
    const float value =
        mix(mix(upper[c], upper[c + next], x - left), mix(lower[c], lower[c + next], x - left), y - top);
    pixel[c] = static_cast<std::uint8_t>(std::lrint(value));
  }
}

}  // namespace

Image straightened(const Image& image, const TextRegion& region, int height) {
  constexpr float longest_in_heights = 100;
  const auto [origin, right, far, below] = region;
  const float tall = std::max(1.0F, distance(origin, below));
  const Size wanted{static_cast<int>(height * std::clamp(distance(origin, right) / tall, 0.25F, longest_in_heights)),
                    height};
  // Large letters are sampled at their own size and then shrunk, or thin strokes would fall between the samples.
  const Size size = tall > 1.5F * height ? scaled(wanted, std::min(tall / height, 6.0F)) : wanted;
  Image strip{size, std::vector<std::uint8_t>(3UL * size.width * size.height)};
  auto* pixel = strip.pixels.data();
  for (int y = 0; y < size.height; ++y) {
    const float v = (y + 0.5F) / size.height;
    for (int x = 0; x < size.width; ++x, pixel += 3) {
      const float u = (x + 0.5F) / size.width;
      sample(image,
             {origin.x + u * (right.x - origin.x) + v * (below.x - origin.x),
              origin.y + u * (right.y - origin.y) + v * (below.y - origin.y)},
             pixel);
    }
  }
  return resized(strip, wanted);
}

std::optional<float> gap_between_lines(const Image& strip) {
  const auto [width, height] = strip.size;
  // Rows through letters cross many strong edges, and the row between two lines few.
  std::vector<float> edges(height);
  for (int y = 0; y < height; ++y) {
    for (int i = 3 * y * width + 3; i < 3 * (y + 1) * width; ++i) {
      const int rise = strip.pixels[i] - strip.pixels[i - 3];
      edges[y] += rise * rise;
    }
  }
  const auto gap = std::min_element(edges.begin() + height * 3 / 8, edges.begin() + height * 5 / 8);
  const float lesser_line = std::min(*std::max_element(edges.begin(), gap), *std::max_element(gap, edges.end()));
  if (*gap >= lesser_line / 2) return std::nullopt;
  return (gap - edges.begin() + 0.5F) / height;
}

std::vector<float> bgr_planes(const Image& image, std::array<float, 3> mean, std::array<float, 3> deviation) {
  const auto count = image.pixels.size() / 3;
  std::vector<float> planes(3 * count);
  for (std::size_t c = 0; c < 3; ++c) {
    const float gain = 1 / (255 * deviation[c]);
    const float offset = mean[c] / deviation[c];
    for (std::size_t i = 0; i < count; ++i) planes[c * count + i] = image.pixels[3 * i + 2 - c] * gain - offset;
  }
  return planes;
}

}  // namespace pinakes::models
