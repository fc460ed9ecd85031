#include "text/script.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>

#include "text/icu.hpp"

namespace pinakes::text {
namespace {

/// Slow to make, so each is made when the first Chinese character needs it.
class Converter {
 public:
  explicit Converter(const char* name) {
    auto status = U_ZERO_ERROR;
    rules_.reset(icu::Transliterator::createInstance(name, UTRANS_FORWARD, status));
    check(status);
  }

  std::string operator()(std::string_view text) {
    auto wide = icu::UnicodeString::fromUTF8(text);
    const std::scoped_lock lock{mutex_};
    rules_->transliterate(wide);
    std::string converted;
    return wide.toUTF8String(converted);
  }

 private:
  std::unique_ptr<icu::Transliterator> rules_;
  std::mutex mutex_;
};

bool has_han(std::string_view text) { return std::ranges::any_of(code_points(text), is_han); }

/// One character at a time, so that a word folds the same whatever stands around it.
char32_t simplified_alone(char32_t han) {
  static std::array<std::atomic<char32_t>, 0x40000> known;  // No Han character lies beyond the fourth plane.
  auto& simple = known.at(han);
  if (simple == 0) simple = code_points(simplified(utf8({&han, 1}))).front();
  return simple;
}

}  // namespace

std::string simplified(std::string_view text) {
  if (!has_han(text)) return std::string{text};
  static Converter convert{"Traditional-Simplified"};
  return convert(text);
}

std::string traditional(std::string_view text) {
  if (!has_han(text)) return std::string{text};
  static Converter convert{"Simplified-Traditional"};
  return convert(text);
}

std::string folded(std::string_view text) {
  auto status = U_ZERO_ERROR;
  const auto* normaliser = icu::Normalizer2::getNFKCCasefoldInstance(status);
  check(status);
  std::string plain;
  icu::StringByteSink sink{&plain};
  normaliser->normalizeUTF8(0, text, sink, nullptr, status);
  check(status);

  auto characters = code_points(plain);
  for (auto& character : characters) {
    if (is_han(character)) character = simplified_alone(character);
  }
  return utf8(characters);
}

bool is_han(char32_t character) {
  auto status = U_ZERO_ERROR;
  return character >= 0x2E80 && uscript_getScript(static_cast<UChar32>(character), &status) == USCRIPT_HAN;
}

std::u32string code_points(std::string_view utf8) {
  std::u32string characters;
  while (!utf8.empty()) characters += take_character(utf8);
  return characters;
}

std::string utf8(std::u32string_view code_points) {
  std::string text;
  for (const char32_t character : code_points) append_character(text, character);
  return text;
}

}  // namespace pinakes::text
