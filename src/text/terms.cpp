#include "text/terms.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <xapian.h>

#include <algorithm>
#include <set>
#include <unordered_set>

#include "text/icu.hpp"
#include "text/script.hpp"

namespace pinakes::text {
namespace {

/// Longer runs are encoded data, and are known well enough by their start.
constexpr std::size_t longest_word = 64;

bool is_written_without_spaces(char32_t character) {
  const bool kana = character >= U'ぁ' && character <= U'ヿ' && character != U'・';
  return kana || is_han(character);
}

bool is_in_word(char32_t character) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) != 0;
}

char32_t without_accent(char32_t character) {
  if (character < U'À' || character > U'ɏ') return character;
  auto status = U_ZERO_ERROR;
  const auto* normaliser = icu::Normalizer2::getNFDInstance(status);
  check(status);
  icu::UnicodeString parts;
  return normaliser->getDecomposition(static_cast<UChar32>(character), parts) ? parts[0] : character;
}

/// Whether nothing stands between two characters but a line break, as in wrapped Chinese.
bool is_wrap(std::string_view gap) { return gap.empty() || gap == "\n" || gap == "\r\n" || gap == "\r"; }

}  // namespace

std::vector<std::string> terms(std::string_view text) {
  thread_local const Xapian::Stem stem{"english"};
  std::vector<std::string> found;
  std::string word;
  const auto end_word = [&] {
    if (!word.empty()) found.push_back(stem(word));
    word.clear();
  };

  const auto plain = folded(text);
  std::string_view last_sign;
  for (std::string_view rest = plain; !rest.empty();) {
    const auto start = rest.begin();
    const char32_t character = take_character(rest);
    if (is_written_without_spaces(character)) {
      end_word();
      const std::string_view sign{start, rest.begin()};
      if (!last_sign.empty() && is_wrap({last_sign.end(), start})) {
        found.push_back(std::string{last_sign}.append(sign));
      }
      found.emplace_back(sign);
      last_sign = sign;
    } else if (!is_in_word(character)) {
      end_word();
    } else if (word.size() < longest_word) {
      append_character(word, without_accent(character));
    }
  }
  end_word();
  return found;
}

std::vector<std::string> sought_terms(std::string_view query) {
  static const auto empty_words = [] {
    const auto listed = terms(
        "a an the this that these those is are was were am be been do does did has have had of in on at to for from by "
        "with as into and or but if it its he she they we you i his her their there s t some what which who whom whose "
        "when where why how 的 了 着 是 在 和 与 吗 呢 什 么 什么 哪 谁 个 一个");
    return std::set(listed.begin(), listed.end());
  }();
  auto all = terms(query);
  std::unordered_set<std::string> seen;
  std::erase_if(all, [&](const std::string& term) { return !seen.insert(term).second; });
  const auto is_empty = [](const std::string& term) { return empty_words.contains(term); };
  if (!std::ranges::all_of(all, is_empty)) std::erase_if(all, is_empty);
  return all;
}

}  // namespace pinakes::text
