#pragma once

#include <filesystem>
#include <string>

#include "core/image.hpp"

namespace pinakes::decode {

struct Picture {
  Image image;
  Size full_size;  ///< Upright.
};

/// A picture, shrunk while it is decoded until no side is over `longest`. Throws `Fault::bad_input` with the cause.
[[nodiscard]] Picture read_picture(const std::filesystem::path& file, int longest);

[[nodiscard]] std::string to_jpeg(const Image& image);

}  // namespace pinakes::decode
