#include "decode/picture/raw.hpp"

#include <libraw/libraw.h>

#include <algorithm>

namespace pinakes::decode {

std::optional<RawFile> RawFile::open(const std::filesystem::path& file) {
  RawFile opened;
  opened.raw_ = std::make_shared<LibRaw>(LIBRAW_OPTIONS_NO_DATAERR_CALLBACK);
  if (opened.raw_->open_file(file.c_str()) != LIBRAW_SUCCESS) return std::nullopt;
  return opened;
}

bool RawFile::is_plain_tiff(Size seen_as_tiff) const {
  const auto& sizes = raw_->imgdata.sizes;
  return raw_->imgdata.idata.dng_version == 0 && turn().of(seen_as_tiff) == Size{sizes.raw_width, sizes.raw_height};
}

Size RawFile::stored_size() const { return {raw_->imgdata.sizes.width, raw_->imgdata.sizes.height}; }

Turn RawFile::turn() const {
  const int flip = raw_->imgdata.sizes.flip;
  return {(flip & 1) != 0, (flip & 2) != 0, (flip & 4) != 0};
}

std::string RawFile::preview() {
  const auto& thumbnail = raw_->imgdata.thumbnail;
  if (raw_->unpack_thumb() != LIBRAW_SUCCESS || thumbnail.tformat != LIBRAW_THUMBNAIL_JPEG) return {};
  return {thumbnail.thumb, thumbnail.tlength};
}

std::optional<Image> RawFile::developed(int longest) {
  auto& settings = raw_->imgdata.params;
  settings.use_camera_wb = 1;
  settings.half_size = std::max(stored_size().width, stored_size().height) / 2 >= longest ? 1 : 0;
  settings.user_qual = 0;
  // The curve of sRGB.
  settings.gamm[0] = 1 / 2.4;
  settings.gamm[1] = 12.92;
  if (raw_->unpack() != LIBRAW_SUCCESS || raw_->dcraw_process() != LIBRAW_SUCCESS) return std::nullopt;
  const std::unique_ptr<libraw_processed_image_t, decltype(&LibRaw::dcraw_clear_mem)> made{raw_->dcraw_make_mem_image(),
                                                                                           LibRaw::dcraw_clear_mem};
  if (!made) return std::nullopt;
  Image image{{made->width, made->height}, std::vector<std::uint8_t>(3UL * made->width * made->height)};
  const std::uint8_t* samples = made->data;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] = samples[i / 3 * made->colors + (made->colors < 3 ? 0 : i % 3)];
  }
  return image;
}

}  // namespace pinakes::decode
