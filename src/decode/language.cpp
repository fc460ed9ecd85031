#include "decode/language.hpp"

#include <unicode/locid.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace pinakes::decode {

std::optional<std::string> language_code(const std::string& label) {
  const auto locale = icu::Locale::createCanonical(label.c_str());
  const std::string_view code = locale.getLanguage();
  // What Chinese subtitlers write for simplified and traditional characters.
  if (std::ranges::contains(std::array<std::string_view, 4>{"chs", "cht", "sc", "tc"}, code)) return "zh";
  if (code.size() != 2 || *locale.getISO3Language() == '\0') return std::nullopt;
  return std::string{code};
}

}  // namespace pinakes::decode
