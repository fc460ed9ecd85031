#include "models/speech/spectrum.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "models/roles.hpp"

namespace pinakes::models::whisper {
namespace {

constexpr int frame_length = 400;
constexpr int hop = 160;
constexpr int bins = frame_length / 2 + 1;

/// A Hann window times the cosine of each bin, and then times the sine.
Tensor fourier_basis() {
  Tensor basis{{2 * bins, 1, frame_length}, {}};
  for (int row = 0; row < 2 * bins; ++row) {
    for (int i = 0; i < frame_length; ++i) {
      const double turn = 2 * std::numbers::pi * i / frame_length;
      const double wave = row < bins ? std::cos(turn * row) : std::sin(turn * (row - bins));
      basis.values.push_back(static_cast<float>((1 - std::cos(turn)) / 2 * wave));
    }
  }
  return basis;
}

/// Triangles of equal area on Slaney's scale, which is linear up to 1 kHz, over both halves of the basis.
Tensor mel_filters(int bands) {
  const double top = 15 + 27 * std::log(sample_rate / 2000.0) / std::log(6.4);
  const auto hertz = [&](int edge) {
    const double mel = top * edge / (bands + 1);
    return mel < 15 ? mel * 200 / 3 : 1000 * std::pow(6.4, (mel - 15) / 27);
  };
  Tensor filters{{bands, 2 * bins}, {}};
  for (int band = 0; band < bands; ++band) {
    const double low = hertz(band);
    const double middle = hertz(band + 1);
    const double high = hertz(band + 2);
    for (int row = 0; row < 2 * bins; ++row) {
      const double at = 1.0 * (row % bins) * sample_rate / frame_length;
      const double height = std::max(0.0, std::min((at - low) / (middle - low), (high - at) / (high - middle)));
      filters.values.push_back(static_cast<float>(height * 2 / (high - low)));
    }
  }
  return filters;
}

}  // namespace

std::vector<float> framed(std::span<const float> samples, int positions) {
  constexpr int margin = frame_length / 2;
  std::vector<float> padded((2 * positions - 1) * hop + frame_length);
  std::copy_n(samples.begin(), std::min(samples.size(), padded.size() - margin), padded.begin() + margin);
  for (int i = 0; i < margin; ++i) padded[i] = padded[2 * margin - i];
  return padded;
}

Value log_mel(Layers& layers, const Value& samples, int bands) {
  auto& weights = layers.weights();
  const auto waves = layers.op("Conv", {samples, layers.constant(weights.floats("fourier", fourier_basis))},
                               {{"strides", Shape{hop}}});
  const auto filters = layers.constant(weights.floats("mel", [&] { return mel_filters(bands); }));
  const auto power = layers.op("MatMul", {filters, layers.op("Mul", {waves, waves})});
  // A quarter of the decimal logarithm, plus one, and at most 80 dB under the loudest.
  auto level = layers.op("Log", {layers.op("Max", {power, layers.number(1e-10F)})});
  level =
      layers.op("Add", {layers.op("Mul", {level, layers.number(std::numbers::log10e_v<float> / 4)}), layers.number(1)});
  return layers.op("Max", {level, layers.op("Sub", {layers.op("ReduceMax", {level}), layers.number(2)})});
}

}  // namespace pinakes::models::whisper
