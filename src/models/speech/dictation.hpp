#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/speech/network.hpp"
#include "models/speech/words.hpp"

namespace pinakes::models::whisper {

/// Neighbouring utterances of a window, to be transcribed in one pass.
struct Stretch {
  std::size_t first = 0;
  std::size_t count = 0;
  /// A first pass pads the sound only a little, which is quicker. A careful one pads it to 30 s, as in training.
  bool careful = false;
};

/// What one pass gave, and what it leaves for further passes.
struct Dictated {
  std::vector<Word> words;
  std::vector<Stretch> again;
};

/// One pass of the decoder over a stretch: it finds the language, and then writes a token at a time.
class Dictation {
 public:
  /// Runs the encoder. The arguments must outlast it.
  Dictation(const Network& network, const Vocabulary& vocabulary, const SpeechWindow& window, Stretch stretch);

  /// What the decoder should be given next.
  [[nodiscard]] std::vector<Step> steps();
  /// Takes the logits of those steps, a row for each. The result ends the dictation.
  [[nodiscard]] std::optional<Dictated> advance(std::span<const float> logits, std::size_t row_size);

 private:
  [[nodiscard]] std::optional<Dictated> settle_language(std::span<const float> logits, std::size_t row_size);
  [[nodiscard]] std::optional<Dictated> write(std::span<const float> logits);
  [[nodiscard]] Dictated finish(bool looped);

  const Vocabulary& vocabulary_;
  Stretch stretch_;
  Seconds origin_;                    ///< Of the encoder's first position, in the window.
  std::vector<TimeSpan> utterances_;  ///< From `origin_`.
  int positions_;
  Context context_;
  std::optional<std::string> language_;
  float no_speech_ = 0;
  std::vector<Token> unread_;  ///< Empty until the language is settled.
  int position_ = 0;
  std::vector<Written> written_;
  std::vector<float> gaze_;
};

}  // namespace pinakes::models::whisper
