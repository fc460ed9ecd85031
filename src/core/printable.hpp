#pragma once

#include <string>
#include <string_view>

namespace pinakes {

/// Valid UTF-8, with U+FFFD for each byte that is no part of a character. A file's name can hold any bytes.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

/// One line that a terminal only shows: stray bytes, control characters and changes of direction are spelt out.
[[nodiscard]] std::string printable(std::string_view bytes);

}  // namespace pinakes
