#pragma once

#include <string_view>

namespace pinakes::models {

/// How much a reading says: one for each letter or digit, and two for each Chinese character. Texture that is taken
/// for text reads as punctuation or a stray letter.
[[nodiscard]] int substance(std::string_view text);

}  // namespace pinakes::models
