#include "models/speech/words.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>

#include "models/speech/spectrum.hpp"
#include "text/script.hpp"

namespace pinakes::models::whisper {
namespace {

/// For each token, the time that it attended to most, given that times never go back.
std::vector<Seconds> moments_of(std::span<const Written> tokens, std::size_t positions) {
  std::vector<std::vector<float>> best(tokens.size(), std::vector<float>(positions));
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    float before = 0;
    for (std::size_t at = 0; at < positions; ++at) {
      if (i > 0) before = std::max(before, best[i - 1][at]);
      best[i][at] = before + std::sqrt(tokens[i].gaze[at]);
    }
  }
  std::vector<Seconds> moments(tokens.size());
  for (std::size_t i = tokens.size(); i-- > 0;) {
    const auto allowed = std::span{best[i]}.first(positions);
    positions = std::ranges::max_element(allowed) - allowed.begin() + 1;
    moments[i] = (static_cast<Seconds>(positions) - 0.5) / positions_a_second;
  }
  return moments;
}

bool starts_word(const std::string& before, const std::string& bytes) {
  if (bytes.empty() || U8_IS_TRAIL(bytes[0])) return false;
  if (bytes[0] == ' ') return true;
  const auto first = static_cast<UChar32>(text::code_points(bytes).front());
  const auto last = static_cast<UChar32>(text::code_points(before).back());
  // From the CJK blocks on, scripts have no spaces. A character that is not yet whole reads as U+FFFD, which counts.
  constexpr UChar32 unspaced = 0x2E80;
  return u_ispunct(first) == 0 && (first >= unspaced || last >= unspaced);
}

bool ends_in_punctuation(const std::string& word) {
  return !word.empty() && u_ispunct(static_cast<UChar32>(text::code_points(word).back())) != 0;
}

int utterance_at(std::span<const TimeSpan> utterances, Seconds moment) {
  const auto distance = [&](const TimeSpan& span) { return std::max(span.start - moment, moment - span.end); };
  return static_cast<int>(std::ranges::min_element(utterances, {}, distance) - utterances.begin());
}

/// A sentence's first word is chosen while looking at the next voice, even one that is then passed over. So a word
/// that is alone in a long utterance, and ends nothing, belongs with the word after it.
void rejoin_strays(std::span<Word> words, std::span<const TimeSpan> utterances) {
  constexpr Seconds longest_word = 2;
  for (std::size_t i = 0; i + 1 < words.size(); ++i) {
    const int own = words[i].utterance;
    const bool alone = (i == 0 || words[i - 1].utterance != own) && words[i + 1].utterance != own;
    if (alone && utterances[own].length() > longest_word && !ends_in_punctuation(words[i].text)) {
      words[i].utterance = words[i + 1].utterance;
    }
  }
}

}  // namespace

std::vector<Word> timed_words(std::span<const Written> tokens, std::span<const TimeSpan> utterances) {
  if (tokens.empty()) return {};
  const auto heard = static_cast<std::size_t>(utterances.back().end * positions_a_second) + 1;
  const auto moments = moments_of(tokens, std::min(heard, tokens.front().gaze.size()));
  std::vector<Word> words;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (words.empty() || words.back().text.empty() || starts_word(words.back().text, tokens[i].bytes)) {
      words.push_back(
          {.at = {moments[i], moments[i]}, .utterance = utterance_at(utterances, moments[i]), .confidence = 1});
    }
    words.back().text += tokens[i].bytes;
    // Punctuation is a matter of taste, so doubt about it says nothing of the word.
    if (words.back().text.size() == tokens[i].bytes.size()) words.back().confidence = tokens[i].chance;
  }

  rejoin_strays(words, utterances);

  // A word runs from a little before its moment until the next word, or to the edge of its utterance.
  constexpr Seconds lead = 0.1;
  for (std::size_t i = 0; i < words.size(); ++i) {
    auto& word = words[i];
    const auto within = utterances[word.utterance];
    const bool follows = i > 0 && words[i - 1].utterance == word.utterance;
    word.at = {follows ? std::clamp(word.at.start - lead, within.start, within.end) : within.start, within.end};
    if (follows) words[i - 1].at.end = word.at.start;
    word.text = text::utf8(text::code_points(word.text));
  }
  return words;
}

std::size_t looping_tail(std::span<const Written> tokens) {
  constexpr std::size_t longest_phrase = 60;
  constexpr std::size_t least_tail = 10;
  for (std::size_t phrase = 1; phrase <= longest_phrase; ++phrase) {
    std::size_t tail = 0;
    const auto bytes_back = [&](std::size_t back) -> const auto& { return tokens[tokens.size() - 1 - back].bytes; };
    while (tail + phrase < tokens.size() && bytes_back(tail) == bytes_back(tail + phrase)) ++tail;
    if (tail >= std::max(least_tail, phrase)) return tail;
  }
  return 0;
}

}  // namespace pinakes::models::whisper
