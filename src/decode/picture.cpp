#include "decode/picture.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "decode/limits.hpp"
#include "decode/picture/raw.hpp"
#include "decode/picture/vips.hpp"
#include "decode/signature.hpp"

namespace pinakes::decode {
namespace {

/// A picture whose header has been read.
struct Opened {
  Signature signature;
  std::optional<RawFile> raw;
  std::optional<Encoded> encoded;
  Size size;
};

Opened open(const std::filesystem::path& file) {
  const auto name = file.filename().string();
  Opened opened{signature_of(head_of(file))};
  if (opened.signature == Signature::raw || opened.signature == Signature::tiff) opened.raw = RawFile::open(file);
  if (opened.raw && promise_of(file) != Promise::raw) {
    if (const auto size = Encoded{file}.upright_size(); size && opened.raw->is_plain_tiff(*size)) opened.raw.reset();
  }
  if (opened.raw) {
    opened.size = opened.raw->turn().of(opened.raw->stored_size());
  } else if (opened.signature == Signature::raw) {
    throw Error{Fault::bad_input, "{} is corrupt, or from a camera whose RAW format is unknown", name};
  } else if (const auto size = opened.encoded.emplace(file).upright_size()) {
    opened.size = *size;
  } else {
    throw Error{Fault::bad_input, "{} is corrupt or cut short: the picture's header cannot be read", name};
  }
  if (std::int64_t{opened.size.width} * opened.size.height > most_pixels) {
    throw Error{Fault::bad_input,
                "{} is {} by {} pixels, over the limit of {} megapixels; add a smaller copy",
                name,
                opened.size.width,
                opened.size.height,
                most_pixels / 1'000'000};
  }
  return opened;
}

/// The camera's own JPEG is many times quicker to read than the sensor's data, and shows what the photographer saw.
std::optional<Image> preview_of(RawFile& raw, int longest) {
  const auto jpeg = raw.preview();
  const auto stored = jpeg.empty() ? std::nullopt : Encoded{std::string_view{jpeg}}.shrunk(longest, {.upright = false});
  if (!stored) return std::nullopt;
  return Image{raw.turn().of(stored->size),
               upright(stored->pixels.data(), stored->size.width * 3L, stored->size, 3, raw.turn())};
}

std::optional<Image> read_raw(RawFile& raw, Size wanted, int longest) {
  auto preview = preview_of(raw, longest);
  const auto near = [](int side, int wanted_side) { return side * 4 >= wanted_side * 3; };
  if (preview && near(preview->size.width, wanted.width) && near(preview->size.height, wanted.height)) return preview;
  const auto developed = raw.developed(longest);
  return developed ? resized(*developed, fitted(developed->size, longest)) : preview;
}

}  // namespace

Size picture_size(const std::filesystem::path& file) { return open(file).size; }

Picture read_picture(const std::filesystem::path& file, int longest) {
  auto opened = open(file);
  auto image =
      opened.raw ? read_raw(*opened.raw, fitted(opened.size, longest), longest) : opened.encoded->shrunk(longest, {});
  if (image) return {std::move(*image), opened.size};
  if (opened.signature == Signature::jpeg) image = Encoded{file}.shrunk(longest, {.forgiving = true});
  if (image) return {std::move(*image), opened.size, "the file is truncated: the end of the picture is missing"};
  throw Error{Fault::bad_input, "{} is corrupt or cut short: the picture cannot be decoded", file.filename().string()};
}

}  // namespace pinakes::decode
