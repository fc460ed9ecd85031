#include "text/sentences.hpp"

#include <unicode/brkiter.h>
#include <unicode/filteredbrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <memory>
#include <string>
#include <utility>

#include "text/icu.hpp"

namespace pinakes::text {
namespace {

/// Takes text off the front, up to and with the first blank line.
std::string_view take_paragraph(std::string_view& text) {
  std::size_t end = 0;
  for (int breaks = 0; end < text.size() && breaks < 2; ++end) {
    const char byte = text[end];
    if (byte == '\n' || (byte == '\r' && !text.substr(end).starts_with("\r\n"))) {
      ++breaks;
    } else if (byte != '\r' && byte != ' ' && byte != '\t') {
      breaks = 0;
    }
  }
  return std::exchange(text, text.substr(end)).substr(0, end);
}

/// How much of an overlong sentence to take.
std::size_t cut(std::string_view sentence, std::size_t longest) {
  for (const std::string_view pause : {"\n", "；", "，", ", ", "、", " "}) {
    const auto at = sentence.substr(0, longest).rfind(pause);
    if (at != std::string_view::npos && at >= longest / 2) return at + pause.size();
  }
  auto rest = sentence;
  while (!rest.empty() && sentence.size() - rest.size() + U8_MAX_LENGTH <= longest) take_character(rest);
  if (rest.size() == sentence.size()) take_character(rest);
  return sentence.size() - rest.size();
}

std::unique_ptr<icu::BreakIterator> sentence_breaks() {
  auto status = U_ZERO_ERROR;
  const std::unique_ptr<icu::FilteredBreakIteratorBuilder> titles{
      icu::FilteredBreakIteratorBuilder::createEmptyInstance(status)};
  check(status);
  // ICU's own list for English lacks "Dr.", and has words that often do end a sentence.
  for (const auto* title : {u"Mr.", u"Mrs.", u"Ms.", u"Dr.", u"Prof.", u"St.", u"Mt.", u"vs."}) {
    titles->suppressBreakAfter(title, status);
  }
  std::unique_ptr<icu::BreakIterator> breaks{titles->wrapIteratorWithFilter(
      icu::BreakIterator::createSentenceInstance(icu::Locale::getRoot(), status), status)};
  check(status);
  return breaks;
}

}  // namespace

std::vector<Sentence> sentences(std::string_view text, std::size_t longest) {
  auto status = U_ZERO_ERROR;
  const auto breaks = sentence_breaks();

  std::vector<Sentence> found;
  while (!text.empty()) {
    const auto paragraph = take_paragraph(text);
    // ICU ends a sentence at every line break, but in most files that is only where the line was full.
    std::string unwrapped{paragraph};
    for (char& byte : unwrapped) {
      if (byte == '\n' || byte == '\r') byte = ' ';
    }
    const icu::LocalUTextPointer view{utext_openUTF8(nullptr, unwrapped.data(), std::ssize(unwrapped), &status)};
    breaks->setText(view.getAlias(), status);
    check(status);

    bool first = true;
    for (int start = 0, end = 0; (end = breaks->next()) != icu::BreakIterator::DONE; start = end) {
      for (auto rest = paragraph.substr(start, end - start); !rest.empty();) {
        const auto size = rest.size() > longest ? cut(rest, longest) : rest.size();
        const auto piece = trimmed(rest.substr(0, size));
        if (!piece.empty()) found.push_back({piece, std::exchange(first, false)});
        rest.remove_prefix(size);
      }
    }
  }
  return found;
}

std::string_view trimmed(std::string_view text) {
  const char* start = nullptr;
  const char* end = nullptr;
  while (!text.empty()) {
    const char* at = text.data();
    if (u_isUWhiteSpace(static_cast<UChar32>(take_character(text)))) continue;
    if (start == nullptr) start = at;
    end = text.data();
  }
  return {start, end};
}

}  // namespace pinakes::text
