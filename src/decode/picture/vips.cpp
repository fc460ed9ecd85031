#include "decode/picture/vips.hpp"

#include <vips/vips.h>

#include <mutex>
#include <span>

#include "core/error.hpp"
#include "core/log.hpp"
#include "decode/picture.hpp"

namespace pinakes::decode {
namespace {

using VipsPicture = std::unique_ptr<VipsImage, decltype([](VipsImage* image) { g_object_unref(image); })>;
using Memory = std::unique_ptr<void, decltype([](void* memory) { g_free(memory); })>;

/// On first use, so that commands which open no picture do not wait for it.
void start_vips() {
  static std::once_flag once;
  std::call_once(once, [] {
    const auto quietly = [](const char*, GLogLevelFlags, const char* message, void*) { log::debug(message); };
    g_log_set_handler("VIPS", G_LOG_LEVEL_MASK, quietly, nullptr);
    if (VIPS_INIT("pinakes") != 0) throw Error{Fault::internal, "libvips cannot start: {}", vips_error_buffer()};
    vips_block_untrusted_set(TRUE);
    // Each picture is read once, and several are read side by side.
    vips_cache_set_max(0);
    vips_concurrency_set(1);
  });
}

std::nullopt_t failed() {
  const Memory reason{vips_error_buffer_copy()};
  log::debug(static_cast<const char*>(reason.get()));
  return std::nullopt;
}

/// Lays a picture with alpha on white, or on dark grey where it is so light that it would vanish.
std::vector<std::uint8_t> flattened(std::span<const std::uint8_t> rgba) {
  std::uint64_t light = 0;
  std::uint64_t cover = 0;
  for (std::size_t i = 0; i < rgba.size(); i += 4) {
    light += std::uint64_t{rgba[i + 3]} * std::min({rgba[i], rgba[i + 1], rgba[i + 2]});
    cover += rgba[i + 3];
  }
  const int ground = light > cover * 215 ? 48 : 255;
  std::vector<std::uint8_t> rgb(rgba.size() / 4 * 3);
  for (std::size_t i = 0; i < rgb.size(); ++i) {
    const auto pixel = rgba.subspan(i / 3 * 4);
    rgb[i] = static_cast<std::uint8_t>((pixel[i % 3] * pixel[3] + ground * (255 - pixel[3]) + 127) / 255);
  }
  return rgb;
}

VipsPicture header_of(VipsSource* source) {
  return VipsPicture{source != nullptr ? vips_image_new_from_source(source, "", nullptr) : nullptr};
}

std::shared_ptr<VipsSource> owned(VipsSource* source) {
  if (source == nullptr) return nullptr;
  return {source, g_object_unref};
}

}  // namespace

Encoded::Encoded(const std::filesystem::path& file) {
  start_vips();
  // As a source, since libvips reads options out of a file name that ends in brackets.
  source_ = owned(vips_source_new_from_file(file.c_str()));
}

Encoded::Encoded(std::string_view bytes) {
  start_vips();
  source_ = owned(vips_source_new_from_memory(bytes.data(), bytes.size()));
}

std::optional<Size> Encoded::upright_size() const {
  const auto header = header_of(source_.get());
  if (!header) return failed();
  const Size size{header->Xsize, header->Ysize};
  return vips_image_get_orientation_swap(header.get()) != 0 ? Size{size.height, size.width} : size;
}

std::optional<Image> Encoded::shrunk(int longest, Reading reading) const {
  const auto header = header_of(source_.get());
  if (!header) return failed();
  // Asked for sRGB where there is no profile to convert from, libvips takes every pixel to XYZ and back.
  const char* profile = vips_image_get_typeof(header.get(), VIPS_META_ICC_NAME) != 0 ? "srgb" : nullptr;
  VipsImage* made = nullptr;
  if (vips_thumbnail_source(source_.get(), &made, longest, "height", longest, "size", VIPS_SIZE_DOWN, "no_rotate",
                            static_cast<gboolean>(!reading.upright), "output_profile", profile, "option_string",
                            reading.forgiving ? "" : "fail_on=truncated", nullptr) != 0) {
    return failed();
  }
  VipsPicture picture{made};
  if (vips_colourspace(picture.get(), &made, VIPS_INTERPRETATION_sRGB, nullptr) != 0) return failed();
  picture.reset(made);
  const int channels = picture->Bands > 3 ? 4 : 3;
  if (vips_extract_band(picture.get(), &made, 0, "n", channels, nullptr) != 0) return failed();
  picture.reset(made);
  if (vips_cast_uchar(picture.get(), &made, nullptr) != 0) return failed();
  picture.reset(made);

  std::size_t count = 0;
  const Memory memory{vips_image_write_to_memory(picture.get(), &count)};
  if (!memory) return failed();
  const std::span samples{static_cast<const std::uint8_t*>(memory.get()), count};
  return Image{{picture->Xsize, picture->Ysize},
               channels == 4 ? flattened(samples) : std::vector(samples.begin(), samples.end())};
}

std::string to_jpeg(const Image& image) {
  start_vips();
  const VipsPicture picture{vips_image_new_from_memory(image.pixels.data(), image.pixels.size(), image.size.width,
                                                       image.size.height, 3, VIPS_FORMAT_UCHAR)};
  void* bytes = nullptr;
  std::size_t count = 0;
  if (!picture ||
      vips_jpegsave_buffer(picture.get(), &bytes, &count, "Q", 80, "keep", VIPS_FOREIGN_KEEP_NONE, nullptr) != 0) {
    throw Error{Fault::internal, "a picture of {} by {} pixels cannot be saved as JPEG", image.size.width,
                image.size.height};
  }
  const Memory memory{bytes};
  return {static_cast<const char*>(bytes), count};
}

}  // namespace pinakes::decode
