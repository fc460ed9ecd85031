#include "models/speech/dictation.hpp"

#include <algorithm>
#include <cmath>

#include "models/speech/spectrum.hpp"

namespace pinakes::models::whisper {
namespace {

// Whisper knows that speech has ended by the silence after it. With too little, it says the same again.
constexpr Seconds least_silence = 5;
constexpr Seconds least_window = 15;
/// Under this, an utterance is too short to show a language of its own, or to be missed when it gets no words.
constexpr Seconds telling_length = 0.9;
/// Half of the decoder's context is kept for the prompt.
constexpr std::size_t most_tokens = 224;
constexpr double most_tokens_a_second = 12;

std::vector<TimeSpan> spans_of(const SpeechWindow& window, Stretch stretch) {
  std::vector<TimeSpan> spans{std::from_range, std::span{window.utterances}.subspan(stretch.first, stretch.count)};
  const Seconds origin = spans.front().start;
  for (auto& span : spans) span = {span.start - origin, span.end - origin};
  return spans;
}

int positions_for(Seconds length, bool careful) {
  const auto padded = std::max(length + least_silence, least_window) * positions_a_second;
  return careful ? most_positions : std::min(most_positions, static_cast<int>(padded));
}

std::span<const float> samples_of(const SpeechWindow& window, Seconds start, Seconds length) {
  const auto index = [&](Seconds time) {
    return std::min(window.samples.size(), static_cast<std::size_t>(time * sample_rate));
  };
  return std::span{window.samples}.subspan(index(start), index(start + length) - index(start));
}

}  // namespace

Dictation::Dictation(const Network& network, const Vocabulary& vocabulary, const SpeechWindow& window, Stretch stretch)
    : vocabulary_{vocabulary},
      stretch_{stretch},
      origin_{window.utterances.at(stretch.first).start},
      utterances_{spans_of(window, stretch)},
      positions_{positions_for(utterances_.back().end, stretch.careful)},
      context_{network.encode(samples_of(window, origin_, utterances_.back().end), positions_)},
      language_{window.language} {}

std::vector<Step> Dictation::steps() {
  std::vector<Step> steps;
  if (unread_.empty()) {
    // The first step tells the language. Shown one utterance at a time, it tells each one's, for no further encoding.
    steps.push_back({&context_, vocabulary_.start()});
    if (language_ || utterances_.size() == 1) return steps;
    for (const auto& [start, end] : utterances_) {
      steps.push_back({&context_, vocabulary_.start(), 0, static_cast<std::size_t>(start * positions_a_second),
                       static_cast<std::size_t>(end * positions_a_second)});
    }
    return steps;
  }
  for (const auto token : unread_) steps.push_back({&context_, token, position_++});
  gaze_.assign(positions_, 0);
  steps.back().gaze = gaze_.data();
  return steps;
}

std::optional<Dictated> Dictation::advance(std::span<const float> logits, std::size_t row_size) {
  return unread_.empty() ? settle_language(logits, row_size) : write(logits.last(row_size));
}

std::optional<Dictated> Dictation::settle_language(std::span<const float> logits, std::size_t row_size) {
  std::vector<float> chances{std::from_range, logits.first(row_size)};
  kernels::softmax(chances);
  no_speech_ = chances[vocabulary_.no_speech()];

  const auto likeliest = [&](std::size_t row) {
    const auto languages = vocabulary_.language_chances(logits.subspan(row * row_size, row_size));
    const auto best = std::ranges::max_element(languages);
    return std::pair{vocabulary_.languages()[best - languages.begin()], *best};
  };
  // Whisper would translate or drop a second language, so each run of one language gets a pass of its own.
  Dictated runs{.again = {{stretch_.first, 0}}};
  std::optional<std::string> running;
  for (std::size_t i = 0; i + 1 < logits.size() / row_size; ++i) {
    const auto [language, chance] = likeliest(i + 1);
    // Its neighbours colour an utterance, so a long one need only lean towards another language.
    const Seconds length = utterances_[i].length();
    if (length >= telling_length && chance >= (length >= 2 * telling_length ? 0.5F : 0.9F)) {
      if (running && language != *running) runs.again.push_back({stretch_.first + i, 0});
      running = language;
    }
    ++runs.again.back().count;
  }
  if (runs.again.size() > 1) return runs;

  if (!language_) language_ = likeliest(0).first;
  unread_ = vocabulary_.prompt_for(*language_);
  return std::nullopt;
}

std::optional<Dictated> Dictation::write(std::span<const float> logits) {
  const auto [token, chance] = vocabulary_.choose(logits, written_.empty());
  if (token == vocabulary_.end()) return finish(false);
  written_.push_back({vocabulary_.bytes_of(token), chance, std::move(gaze_)});
  unread_ = {token};
  const auto room = std::min(most_tokens, static_cast<std::size_t>(20 + most_tokens_a_second * utterances_.back().end));
  const auto tail = looping_tail(written_);
  if (tail == 0 && written_.size() < room) return std::nullopt;
  written_.resize(written_.size() - tail);
  return finish(true);
}

Dictated Dictation::finish(bool looped) {
  if (looped && positions_ < most_positions) return {.again = {{stretch_.first, stretch_.count, true}}};

  // The makers' own test for words that were made up over noise.
  double log_chance = 0;
  for (const auto& token : written_) log_chance += std::log(token.chance) / static_cast<double>(written_.size());
  if (no_speech_ > 0.6F && log_chance < -1) return {};

  Dictated dictated{timed_words(written_, utterances_)};
  std::vector<bool> heard(utterances_.size());
  for (auto& word : dictated.words) {
    heard[word.utterance] = true;
    word.at = {word.at.start + origin_, word.at.end + origin_};
    word.utterance += static_cast<int>(stretch_.first);
    word.language = *language_;
  }
  // Whisper sometimes passes over a sentence, or stops early. What it left out is tried again without the rest.
  for (std::size_t i = 0; i < heard.size() && !dictated.words.empty();) {
    const auto end = static_cast<std::size_t>(std::find(heard.begin() + i, heard.end(), true) - heard.begin());
    if (end > i && utterances_[end - 1].end - utterances_[i].start >= telling_length) {
      dictated.again.push_back({stretch_.first + i, end - i});
    }
    i = end + 1;
  }
  return dictated;
}

}  // namespace pinakes::models::whisper
