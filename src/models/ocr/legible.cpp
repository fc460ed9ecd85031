#include "models/ocr/legible.hpp"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace pinakes::models {

int substance(std::string_view text) {
  const auto characters = icu::UnicodeString::fromUTF8(text);
  int sum = 0;
  for (int i = 0; i < characters.length(); i = characters.moveIndex32(i, 1)) {
    const auto character = characters.char32At(i);
    if (u_isalnum(character)) sum += u_hasBinaryProperty(character, UCHAR_IDEOGRAPHIC) ? 2 : 1;
  }
  return sum;
}

}  // namespace pinakes::models
