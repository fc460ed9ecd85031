#pragma once

#include <string_view>
#include <vector>

namespace pinakes::text {

struct Sentence {
  std::string_view text;  ///< Without the white space around it.
  bool opens_paragraph = false;
};

/// In order, covering all but white space. A blank line ends a sentence, and a single line break does not. One of over
/// `longest` bytes is cut, between lines or words if it has any.
[[nodiscard]] std::vector<Sentence> sentences(std::string_view text, std::size_t longest);

/// Without white space, of any script, at either end.
[[nodiscard]] std::string_view trimmed(std::string_view text);

}  // namespace pinakes::text
