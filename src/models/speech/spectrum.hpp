#pragma once

#include <span>
#include <vector>

#include "models/runtime/layers.hpp"

namespace pinakes::models::whisper {

/// The encoder has a position for each 20 ms, and a spectrum for each 10.
constexpr int positions_a_second = 50;

/// The input of `log_mel`: the sound padded with silence to `positions`, with a margin for the first and last frame.
[[nodiscard]] std::vector<float> framed(std::span<const float> samples, int positions);

/// Whisper's log-mel spectrogram, as `[1, bands, frames]`, from samples as `[1, 1, count]`.
Value log_mel(Layers& layers, const Value& samples, int bands);

}  // namespace pinakes::models::whisper
