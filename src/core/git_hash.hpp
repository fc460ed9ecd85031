#pragma once

#include <string>
#include <string_view>

namespace pinakes {

/// The name that Git gives a file with these bytes: 40 lower-case hexadecimal digits.
[[nodiscard]] std::string git_hash(std::string_view bytes);

}  // namespace pinakes
