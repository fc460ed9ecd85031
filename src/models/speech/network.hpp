#pragma once

#include <limits>
#include <span>
#include <vector>

#include "models/runtime/config.hpp"
#include "models/speech/vocabulary.hpp"

namespace pinakes::models::whisper {

/// The most that the encoder takes: 30 s.
constexpr int most_positions = 1500;

/// Some sound after the encoder, and what the decoder has written about it.
struct Context {
  std::vector<Output> memories;           ///< For each of the decoder's layers.
  std::vector<std::vector<float>> pasts;  ///< For each layer, the keys and values of the tokens so far.
};

/// One token for the decoder. Steps on one context are taken in order, and each forgets any tokens at or after its
/// position.
struct Step {
  Context* context = nullptr;
  Token token = 0;
  int position = 0;
  /// The decoder hears only these of the encoder's positions.
  std::size_t from = 0;
  std::size_t to = std::numeric_limits<std::size_t>::max();
  /// If set, it gets the attention that the heads which follow the speech pay to each position.
  float* gaze = nullptr;
};

class Network {
 public:
  Network(const Config& config, const Config& generation, const std::shared_ptr<Weights>& weights);

  /// The sound, padded with silence to `positions`.
  [[nodiscard]] Context encode(std::span<const float> samples, int positions) const;
  /// A row of logits for each step.
  [[nodiscard]] Output decode(std::span<const Step> steps) const;

 private:
  Session encoder_;
  Session decoder_;
  StoredTensor sound_positions_;
  StoredTensor tokens_;
  StoredTensor token_positions_;
};

}  // namespace pinakes::models::whisper
