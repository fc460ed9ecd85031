#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "models/tokens/vocabulary.hpp"

namespace pinakes::models {

/// A text as the model's makers clean it, cut at white space and, for BERT, around punctuation and Chinese characters.
/// Every word is valid UTF-8.
[[nodiscard]] std::vector<std::string> clean_words(std::string_view text, const Vocabulary& vocabulary);

/// How many bytes the first character of valid UTF-8 has.
[[nodiscard]] std::size_t first_character_size(std::string_view text);

}  // namespace pinakes::models
