#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace pinakes {

/// SHA-256, as 64 lower-case hexadecimal digits.
[[nodiscard]] std::string sha256(std::string_view bytes);
[[nodiscard]] std::string sha256_of_file(const std::filesystem::path& file);

}  // namespace pinakes
