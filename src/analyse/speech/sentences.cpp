#include "analyse/speech/sentences.hpp"

#include <string_view>

#include "analyse/look.hpp"
#include "text/script.hpp"
#include "text/sentences.hpp"

namespace pinakes::analyse {
namespace {

using models::Word;

constexpr std::u32string_view stops = U".!?。！？…";
constexpr std::u32string_view commas = U",;:，；：、";
/// Past this, a line is ended at the next chance, so that a hit leads close to what was said.
constexpr Seconds long_line = 15;
/// Under this, the words were made up over music or noise that passed for a voice.
constexpr double least_confidence = 0.25;

char32_t last_mark(const Word& word) {
  const auto characters = text::code_points(word.text);
  const auto last = characters.find_last_not_of(U"\"'”’」)） ");
  return last == std::u32string::npos ? U' ' : characters[last];
}

/// Whether a line of the given length ends between two words. A pause here is what the utterances' margins leave.
bool ends_line(const Word& word, const Word& next, Seconds length) {
  const Seconds pause = next.at.start - word.at.end;
  if (next.language != word.language || pause >= 0.6 || length >= 2 * long_line) return true;
  const auto mark = last_mark(word);
  if (stops.contains(mark)) return text::sentences(word.text + next.text, std::string::npos).size() > 1 || pause > 0;
  if (commas.contains(mark)) return pause >= 0.3 || length >= long_line;
  return pause > 0 && length >= long_line;
}

/// Whisper often marks Chinese with ASCII punctuation, or with a space where the speaker paused.
std::string punctuated(std::string_view chinese) {
  constexpr std::u32string_view narrow = U",.!?;:";
  constexpr std::u32string_view wide = U"，。！？；：";
  const auto characters = text::code_points(chinese);
  std::u32string result;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const auto character = characters[i];
    const bool han_before = i > 0 && text::is_han(characters[i - 1]);
    const bool han_after = i + 1 < characters.size() && text::is_han(characters[i + 1]);
    if (narrow.contains(character) && (han_before || han_after || i + 1 == characters.size())) {
      result += wide[narrow.find(character)];
    } else if (character == U' ' && han_before && han_after) {
      result += U'，';
    } else if (character != U' ' || result.empty() || !wide.contains(result.back())) {
      result += character;
    }
  }
  if (!result.empty() && last_mark({.text = text::utf8(result)}) == result.back() && !stops.contains(result.back())) {
    if (commas.contains(result.back())) result.pop_back();
    result += U'。';
  }
  return text::utf8(result);
}

Finding sentence_of(std::span<const Word> words, bool traditional) {
  std::string said;
  double confidence = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    // Words of two passes meet with no space between them, and a pause that Whisper left unmarked is one too.
    const bool paused = i > 0 && words[i].at.start > words[i - 1].at.end && !words[i].text.starts_with(' ');
    said += (paused ? " " : "") + words[i].text;
    confidence += words[i].confidence / static_cast<double>(words.size());
  }
  said = text::trimmed(said);
  if (words.front().language == "zh") said = punctuated(traditional ? text::traditional(said) : text::simplified(said));
  return {.type = FindingType::speech,
          .by = Analyser::speech,
          .at = during({words.front().at.start, words.back().at.end}),
          .text = said,
          .confidence = rounded(confidence),
          .language = words.front().language};
}

}  // namespace

std::vector<Finding> sentences_of(std::span<const Word> words, bool traditional) {
  std::vector<Finding> sentences;
  for (std::size_t first = 0, i = 0; i < words.size(); ++i) {
    if (i + 1 < words.size() && !ends_line(words[i], words[i + 1], words[i].at.end - words[first].at.start)) continue;
    auto sentence = sentence_of(words.subspan(first, i + 1 - first), traditional);
    if (!sentence.text->empty() && sentence.confidence >= least_confidence) sentences.push_back(std::move(sentence));
    first = i + 1;
  }
  return sentences;
}

}  // namespace pinakes::analyse
