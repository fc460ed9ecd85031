#include "models/ocr/proof.hpp"

#include <iterator>

#include "core/error.hpp"
#include "core/files.hpp"

namespace pinakes::models {
namespace {

constexpr std::string_view example_text = "Library 2468 中文";
constexpr Size example_size{256, 64};
/// A greyscale PGM file: a short header, then a byte for each pixel.
constexpr unsigned char example_file[] = {
#embed "example.pgm"
};

Image example() {
  Image image{example_size, {}};
  for (const auto grey : std::span{example_file}.last(example_size.width * example_size.height)) {
    image.pixels.insert(image.pixels.end(), 3, grey);
  }
  return image;
}

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

}  // namespace

void prove_reading(const OcrModel& model, std::string_view name, const std::filesystem::path& certificate) {
  if (std::filesystem::exists(certificate)) return;
  const auto image = example();
  std::string text;
  for (const auto& region : model.find(image)) text += model.read(image, region).value_or(TextLine{}).text;
  if (without_spaces(text) != without_spaces(std::string{example_text})) {
    throw Error{Fault::bad_input, "the OCR model {} reads \"{}\" as \"{}\", so it is not used", name, example_text,
                text};
  }
  write_file(certificate, text);
}

}  // namespace pinakes::models
