#include "text/encoding.hpp"

#include <unicode/uchar.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <limits>
#include <span>

#include "text/icu.hpp"

namespace pinakes::text {
namespace {

/// Well-formed but for a stray byte among many characters that no other encoding would form by chance.
bool is_utf8(std::string_view bytes) {
  auto status = U_ZERO_ERROR;
  int length = 0;
  int strays = 0;
  u_strFromUTF8WithSub(nullptr, 0, &length, bytes.data(), static_cast<int>(bytes.size()), 0xFFFD, &strays, &status);
  return strays * 20L <= std::ssize(bytes) - length && !bytes.contains('\0');
}

/// The likeliest encoding, by ICU's name.
std::string encoding_of(std::string_view bytes) {
  // ICU takes English with a single accent for Windows-1252 even where it is well-formed UTF-8.
  if (is_utf8(bytes)) return "UTF-8";
  auto status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector{ucsdet_open(&status)};
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int>(bytes.size()), &status);
  int count = 0;
  const auto** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const auto* match : std::span{matches, static_cast<std::size_t>(count)}) {
    const std::string_view name = ucsdet_getName(match, &status);
    // On a few words, ICU gives up to 15 to every encoding that merely fits. That counts only for the Chinese ones.
    if (ucsdet_getConfidence(match, &status) > 15 || name == "GB18030" || name == "Big5") return std::string{name};
  }
  return "windows-1252";
}

/// Any bytes can be decoded as something, but what people write has hardly any control codes or non-characters.
bool is_writing(std::string_view text) {
  std::size_t all = 0;
  std::size_t odd = 0;
  for (; !text.empty(); ++all) {
    const auto character = static_cast<UChar32>(take_character(text));
    const bool in_terminal_logs = character == '\033' || character == '\b';
    if (u_isUWhiteSpace(character) || in_terminal_logs) continue;
    if (character == 0xFFFD || (U_GET_GC_MASK(character) & (U_GC_CC_MASK | U_GC_CN_MASK)) != 0) ++odd;
  }
  return odd <= 1 + all / 50 && odd * 4 <= all;
}

}  // namespace

std::optional<std::string> decoded(std::string_view bytes) {
  if (bytes.size() > std::numeric_limits<int>::max() / 2) {
    throw Error{Fault::bad_input, "a text of over 1 GiB cannot be read"};
  }
  std::string text;
  icu::UnicodeString{bytes.data(), static_cast<int>(bytes.size()), encoding_of(bytes).c_str()}.toUTF8String(text);
  if (constexpr std::string_view mark = "\uFEFF"; text.starts_with(mark)) text.erase(0, mark.size());
  return is_writing(text) ? std::optional{std::move(text)} : std::nullopt;
}

}  // namespace pinakes::text
