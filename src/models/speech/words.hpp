#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/roles.hpp"

namespace pinakes::models::whisper {

/// A token that the decoder wrote.
struct Written {
  std::string bytes;
  float chance = 0;
  /// The attention paid to each of the encoder's positions while it was chosen.
  std::vector<float> gaze;
};

/// Joins tokens into words, a character at a time where a script has no spaces, and finds when each was said. The
/// utterances and the words are timed from the encoder's first position.
[[nodiscard]] std::vector<Word> timed_words(std::span<const Written> tokens, std::span<const TimeSpan> utterances);

/// How many tokens at the end only repeat the phrase before them, where they go on for longer than people do.
[[nodiscard]] std::size_t looping_tail(std::span<const Written> tokens);

}  // namespace pinakes::models::whisper
