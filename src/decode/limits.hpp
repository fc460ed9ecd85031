#pragma once

#include <cstdint>

namespace pinakes::decode {

/// In a picture or a frame. It leaves room for the 200 megapixels of some phones.
inline constexpr std::int64_t most_pixels = 250'000'000;

/// In a text, Markdown, subtitle or XMP file, all of which are held in memory.
inline constexpr std::uintmax_t most_text_bytes = std::uintmax_t{128} << 20;

}  // namespace pinakes::decode
