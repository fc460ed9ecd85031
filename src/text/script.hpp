#pragma once

#include <string>
#include <string_view>

namespace pinakes::text {

/// Chinese in one script or the other. Everything else stays as it is.
[[nodiscard]] std::string simplified(std::string_view text);
[[nodiscard]] std::string traditional(std::string_view text);

/// For matching: one width, one case, simplified characters, and nothing invisible.
[[nodiscard]] std::string folded(std::string_view text);

[[nodiscard]] bool is_han(char32_t character);
[[nodiscard]] std::u32string code_points(std::string_view utf8);
[[nodiscard]] std::string utf8(std::u32string_view code_points);

}  // namespace pinakes::text
