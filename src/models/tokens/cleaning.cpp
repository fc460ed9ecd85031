#include "models/tokens/cleaning.hpp"

#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cstring>

namespace pinakes::models {
namespace {

using icu::UnicodeString;

std::string to_utf8(const UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

/// SentencePiece's compiled rules: the size of a trie, the trie in Darts-clone's layout, and the replacements.
class CharacterMap {
 public:
  explicit CharacterMap(std::string_view bytes)
      : bytes_{bytes}, replacements_{bytes.substr(std::min<std::size_t>(4 + word(0), bytes.size()))} {}

  [[nodiscard]] std::string apply(std::string_view text) const {
    std::string mapped;
    while (!text.empty()) {
      const auto [length, replacement] = longest_rule(text);
      mapped += replacement;
      text.remove_prefix(length);
    }
    return mapped;
  }

 private:
  [[nodiscard]] std::uint32_t word(std::size_t index) const {
    std::uint32_t value = 0;
    if (4 * (index + 1) <= bytes_.size()) std::memcpy(&value, bytes_.data() + 4 * index, 4);
    return value;
  }

  [[nodiscard]] std::pair<std::size_t, std::string_view> longest_rule(std::string_view text) const {
    constexpr std::uint32_t is_value = 1U << 31;
    constexpr std::uint32_t ends_a_rule = 1U << 8;
    const auto unit = [&](std::uint32_t node) { return word(node + 1); };
    const auto children = [&](std::uint32_t node) { return node ^ (unit(node) >> 10 << ((unit(node) & 512) >> 6)); };

    std::pair rule{std::size_t{1}, text.substr(0, 1)};
    std::uint32_t node = 0;
    for (std::size_t at = 0; at < text.size() && text[at] != '\0'; ++at) {
      const auto byte = static_cast<unsigned char>(text[at]);
      node = children(node) ^ byte;
      if ((unit(node) & (is_value | 0xFF)) != byte) break;
      if ((unit(node) & ends_a_rule) == 0) continue;
      const auto rest = replacements_.substr(unit(children(node)) & ~is_value);
      rule = {at + 1, rest.substr(0, rest.find('\0'))};
    }
    return rule;
  }

  std::string_view bytes_;
  std::string_view replacements_;  // Declared after `bytes_`, which it is cut from.
};

// BERT's own ranges, which leave out kana and the newest extensions.
bool is_chinese(UChar32 c) {
  return (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
         (c >= 0x20000 && c <= 0x2A6DF) || (c >= 0x2A700 && c <= 0x2CEAF) || (c >= 0x2F800 && c <= 0x2FA1F);
}

// BERT counts ASCII's symbols as punctuation too.
bool is_punctuation(UChar32 c) { return u_ispunct(c) || (c > ' ' && c < 0x7F && !u_isalnum(c)); }

bool is_invisible(UChar32 c) {
  if (c == '\t' || c == '\n' || c == '\r') return false;
  return c == 0xFFFD || (U_GET_GC_MASK(c) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) != 0;
}

UnicodeString spaced_as_bert(UnicodeString text, const TokenRules& rules) {
  auto status = U_ZERO_ERROR;
  if (rules.strip_accents) text = icu::Normalizer2::getNFDInstance(status)->normalize(text, status);
  UnicodeString spaced;
  for (int at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const auto c = text.char32At(at);
    if (is_invisible(c) || (rules.strip_accents && u_charType(c) == U_NON_SPACING_MARK)) continue;
    if (is_punctuation(c) || (rules.split_chinese && is_chinese(c))) {
      spaced.append(u' ').append(c).append(u' ');
    } else {
      spaced.append(c);
    }
  }
  return spaced;
}

}  // namespace

std::vector<std::string> clean_words(std::string_view text, const Vocabulary& vocabulary) {
  const auto& rules = vocabulary.rules();
  auto clean = UnicodeString::fromUTF8(text);
  if (rules.lower_case) clean.toLower(icu::Locale::getRoot());
  if (rules.splitting == Splitting::word_piece) clean = spaced_as_bert(clean, rules);
  if (const auto map = vocabulary.character_map(); !map.empty()) {
    clean = UnicodeString::fromUTF8(CharacterMap{map}.apply(to_utf8(clean)));
  }

  std::vector<std::string> words;
  for (int start = 0, at = 0; at <= clean.length(); ++at) {
    if (at < clean.length() && !u_isUWhiteSpace(clean[at])) continue;
    if (at > start) words.push_back(to_utf8(clean.tempSubStringBetween(start, at)));
    start = at + 1;
  }
  return words;
}

std::size_t first_character_size(std::string_view text) { return 1 + U8_COUNT_TRAIL_BYTES(text.front()); }

}  // namespace pinakes::models
