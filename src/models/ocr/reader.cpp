#include "models/ocr/reader.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/files.hpp"
#include "models/ocr/crops.hpp"
#include "models/ocr/legible.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::models {
namespace {

constexpr int strip_height = 48;
constexpr float least_confidence = 0.75F;
/// A lone character has no neighbours to bear it out.
constexpr float least_confidence_alone = 0.9F;

bool legible(const TextLine& line) {
  const int said = substance(line.text);
  return said > 0 && line.confidence >= (said > 2 ? least_confidence : least_confidence_alone);
}

/// The ways that a region of this shape may run, in quarter turns clockwise, the likeliest first.
std::vector<int> turns_for(const TextRegion& region) {
  const float shape = distance(region[0], region[1]) / distance(region[0], region[3]);
  if (shape < 0.4F) return {1, 3};
  if (shape < 0.67F) return {1, 0};
  if (shape < 3) return {0};
  return {0, 2};
}

}  // namespace

LineReader::LineReader(const std::filesystem::path& onnx, const std::optional<std::filesystem::path>& settings)
    : session_{Session::from_file(onnx)},
      input_{session_.input_names().at(0)},
      alphabet_{settings ? alphabet_from_settings(read_file(*settings))
                         : alphabet_from_lines(session_.metadata("character").value_or(""))} {
  if (alphabet_.empty()) {
    throw Error{Fault::bad_input, "{} comes with no list of characters; put its inference.yml beside it",
                onnx.string()};
  }
}

TextLine LineReader::read_turned(const Image& image, TextRegion region, int quarters) const {
  std::ranges::rotate(region, region.begin() + quarters);
  const auto strip = straightened(image, region, strip_height);
  const auto planes = bgr_planes(strip, {0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F});
  const auto steps = session_.run({{input_.c_str(), planes, {1, 3, strip_height, strip.size.width}}}).at(0);
  if (steps.shape.back() != std::ssize(alphabet_) + 2) {
    throw Error{Fault::bad_input, "the OCR model tells {} characters apart, but its list has {}",
                steps.shape.back() - 2, alphabet_.size()};
  }
  return spelled(steps.values, alphabet_).value_or(TextLine{});
}

/// The finder takes two lines that touch, as in a title or a logo, for one.
std::optional<TextLine> LineReader::read_stacked(const Image& image, const TextRegion& region) const {
  constexpr float overlap = 0.06F;
  constexpr float padding = 0.12F;
  if (thickness(region) < strip_height) return std::nullopt;
  const auto gap = gap_between_lines(straightened(image, region, strip_height));
  if (!gap) return std::nullopt;
  const auto sure = [](const TextLine& line) { return substance(line.text) > 2 && line.confidence >= 0.85F; };
  const auto upper = read_turned(image, slice(region, padding, *gap + overlap), 0);
  if (!sure(upper)) return std::nullopt;
  const auto lower = read_turned(image, slice(region, *gap - overlap, 1 - padding), 0);
  if (!sure(lower)) return std::nullopt;
  return TextLine{upper.text + " " + lower.text, (upper.confidence + lower.confidence) / 2};
}

std::optional<TextLine> LineReader::read(const Image& image, const TextRegion& region) const {
  std::optional<TextLine> best;
  for (const int quarters : turns_for(region)) {
    auto line = read_turned(image, region, quarters);
    if (legible(line) && (!best || line.confidence > best->confidence)) best = std::move(line);
    if (best && best->confidence >= least_confidence_alone) return best;
  }
  const auto stacked = read_stacked(image, region);
  return stacked ? stacked : best;
}

}  // namespace pinakes::models
