#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/image.hpp"

namespace pinakes::decode {

struct Picture {
  Image image;
  Size full_size;  ///< Upright.
  /// How the file was cut short or damaged, if it was, in words for its owner.
  std::optional<std::string> damage;
};

/// A picture, shrunk while it is decoded until no side is over `longest`. Throws `Fault::bad_input` with the cause.
[[nodiscard]] Picture read_picture(const std::filesystem::path& file, int longest);

/// The upright size, from the header alone. Throws as `read_picture` does.
[[nodiscard]] Size picture_size(const std::filesystem::path& file);

[[nodiscard]] std::string to_jpeg(const Image& image);

}  // namespace pinakes::decode
