#include "core/printable.hpp"

#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <cstdio>

namespace pinakes {
namespace {

namespace utf = boost::nowide::utf;

// The text with each character, or stray byte, that `is_fit` refuses given to `mend`.
std::string mended(std::string_view bytes, auto is_fit, auto mend) {
  std::string text;
  text.reserve(bytes.size());
  for (const auto* start = bytes.begin(); start != bytes.end();) {
    const auto* end = start;
    const auto character = utf::utf_traits<char>::decode(end, bytes.end());
    const bool stray = !utf::is_valid_codepoint(character);
    if (stray) end = start + 1;
    if (stray || !is_fit(character)) {
      text += mend(stray ? static_cast<unsigned char>(*start) : character);
    } else {
      text.append(start, end);
    }
    start = end;
  }
  return text;
}

bool only_shows(utf::code_point character) {
  const auto within = [&](utf::code_point first, utf::code_point last) {
    return character >= first && character <= last;
  };
  return !within(0, 0x1F) && !within(0x7F, 0x9F) && !within(0x2028, 0x202E) && !within(0x2066, 0x2069);
}

std::string spelt(utf::code_point character) {
  if (character == '\n') return "\\n";
  if (character == '\t') return "\\t";
  std::array<char, 12> digits{};
  std::snprintf(digits.data(), digits.size(), character < 0x100 ? "\\x%02X" : "\\u%04X", character);
  return digits.data();
}

}  // namespace

std::string valid_utf8(std::string_view bytes) {
  return mended(bytes, [](auto) { return true; }, [](auto) { return "\uFFFD"; });
}

std::string printable(std::string_view bytes) { return mended(bytes, only_shows, spelt); }

}  // namespace pinakes
