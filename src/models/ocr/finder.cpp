#include "models/ocr/finder.hpp"

#include <algorithm>
#include <cmath>

#include "core/boxes.hpp"
#include "core/error.hpp"
#include "models/ocr/crops.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::models {
namespace {

constexpr float faintest_sign = 0.03F;
// These two are the makers' own.
constexpr float faintest_line = 0.2F;
constexpr float least_score = 0.45F;
/// A line that is this thick in the glance, in pixels, and this clear needs no closer look.
constexpr float plain_thickness = 16;
constexpr float plain_score = 0.8F;
/// Clouds and leaves give patches this thick, which are costly to look at closely.
constexpr float ample_thickness = 96;
/// Around a doubt, in pixels of the glance.
constexpr int margin = 40;

double glance_scale(Size size) {
  const double pixels = area(all_of(size));
  return std::min(1.0, std::sqrt(std::clamp(pixels / 4, 110e3, 300e3) / pixels));
}

/// A small picture is enlarged, since the network misses letters of only a few pixels.
double close_scale(Size size) { return std::clamp(std::sqrt(450e3 / area(all_of(size))), 1.0, 2.0); }

bool is_line(const Blot& blot) { return blot.score >= least_score && thickness(blot.region) >= 6; }

/// Boxes that do not meet, and together hold all those given.
std::vector<Box> gathered(const std::vector<Box>& boxes) {
  std::vector<Box> parts;
  for (Box box : boxes) {
    for (auto other = parts.begin(); other != parts.end();) {
      if (meet(box, *other)) {
        box = around(box, *other);
        parts.erase(other);
        other = parts.begin();
      } else {
        ++other;
      }
    }
    parts.push_back(box);
  }
  return parts;
}

}  // namespace

LineFinder::LineFinder(const std::filesystem::path& onnx)
    : session_{Session::from_file(onnx)}, input_{session_.input_names().at(0)} {}

std::vector<Blot> LineFinder::look(const Image& image, Box part, double scale, float floor) const {
  constexpr int stride = 32;
  const auto side = [&](int length) {
    return stride * std::max(1, static_cast<int>(std::lround(length * scale / stride)));
  };
  const Size size{side(part.width), side(part.height)};
  const auto planes =
      bgr_planes(resized(cropped(image, part), size), {0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F});
  const auto map = session_.run({{input_.c_str(), planes, {1, 3, size.height, size.width}}}).at(0);
  if (map.shape != Shape{1, 1, size.height, size.width}) {
    throw Error{Fault::bad_input, "the OCR model's first network is not a finder of text"};
  }
  auto blots = blots_in(map.values, size, floor);
  for (auto& blot : blots) blot.region = placed(blot.region, size, part);
  return blots;
}

std::vector<TextRegion> LineFinder::glance(const Image& image) const {
  std::vector<TextRegion> lines;
  for (const auto& blot : look(image, all_of(image.size), 1, faintest_line)) {
    if (is_line(blot)) lines.push_back(blot.region);
  }
  return in_reading_order(lines);
}

std::vector<TextRegion> LineFinder::find(const Image& image) const {
  const Box whole = all_of(image.size);
  const double scale = glance_scale(image.size);
  std::vector<TextRegion> lines;
  std::vector<Box> doubts;
  const auto signs = look(image, whole, scale, faintest_sign);
  const auto ample = [&](const TextRegion& region) { return thickness(region) * scale >= ample_thickness; };
  const bool has_text =
      std::ranges::any_of(signs, [&](const Blot& sign) { return sign.score >= least_score && !ample(sign.region); });
  for (const auto& [region, score] : signs) {
    if (ample(region) && !has_text) {
      if (score >= least_score) lines.push_back(region);
    } else if (score >= plain_score && thickness(region) * scale >= plain_thickness) {
      lines.push_back(region);
    } else {
      doubts.push_back(intersection(grown(bounds(region, image.size), static_cast<int>(margin / scale)), whole));
    }
  }
  std::vector<TextRegion> fine_lines;
  for (const Box part : gathered(doubts)) {
    for (const auto& [region, score] : look(image, part, close_scale(image.size), faintest_line)) {
      if (!is_line({region, score})) continue;
      // Of two sightings of one line the longer is kept: a closer look may cut it off, and a glance may miss its end.
      std::erase_if(lines, [&](const TextRegion& line) {
        return is_part_of(line, region) && distance(region[0], region[2]) > 1.2F * distance(line[0], line[2]);
      });
      const auto holds_it = [&](const TextRegion& line) { return is_part_of(region, line); };
      if (std::ranges::none_of(lines, holds_it)) fine_lines.push_back(region);
    }
  }
  lines.append_range(fine_lines);
  return in_reading_order(lines);
}

}  // namespace pinakes::models
