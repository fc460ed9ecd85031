#pragma once

// For this folder's source files only: it includes ICU.

#include <unicode/utf8.h>
#include <unicode/utypes.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "core/error.hpp"

namespace pinakes::text {

inline void check(UErrorCode status) {
  if (U_FAILURE(status)) throw Error{Fault::internal, "ICU failed: {}", u_errorName(status)};
}

/// Takes the first character off a text that is not empty. Ill-formed bytes come out as U+FFFD.
inline char32_t take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t used = 0;
  UChar32 character = 0;
  U8_NEXT_OR_FFFD(bytes, used, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
  text.remove_prefix(used);
  return static_cast<char32_t>(character);
}

inline void append_character(std::string& text, char32_t character) {
  char bytes[U8_MAX_LENGTH];
  std::size_t used = 0;
  U8_APPEND_UNSAFE(bytes, used, character);
  text.append(bytes, used);
}

}  // namespace pinakes::text
