#pragma once

#include <cstddef>

namespace pinakes::models::kernels {

/// A layer's weights as floats: `values[output * output_step + input * input_step]`.
struct FloatWeights {
  const float* values = nullptr;
  std::size_t outputs = 0;
  std::size_t inputs = 0;
  std::size_t output_step = 0;
  std::size_t input_step = 1;
  const float* biases = nullptr;  ///< One for each output, or none.
};

/// The same in eight bits, as `pack` wrote them.
struct PackedWeights {
  const std::byte* panels = nullptr;
  std::size_t outputs = 0;
  std::size_t inputs = 0;
};

/// Always a multiple of 64.
[[nodiscard]] std::size_t packed_bytes(std::size_t outputs, std::size_t inputs);
/// `panels` is aligned to 64 bytes. The layout is the same on every processor.
PackedWeights pack(const FloatWeights& weights, std::byte* panels);

enum class Activation { none, relu, gelu };

/// The taps of a convolution along one side. The defaults make it a plain matrix product.
struct Taps {
  std::size_t count = 1;
  std::size_t stride = 1;

  [[nodiscard]] std::size_t outputs_for(std::size_t length) const { return (length + stride - 1) / stride; }
};

/// `output = activation(input · weights + biases + residual)`, over a grid of points with zeros around it.
/// Each point is scaled by itself, so a matrix's rows never affect each other.
struct Product {
  const float* input = nullptr;
  std::size_t input_step = 0;  ///< Floats from one point to the next.
  std::size_t height = 1;
  std::size_t width = 0;
  Taps down;
  Taps across;
  /// Inputs go by tap and then by channel. With several taps, the channels are a multiple of 64.
  PackedWeights weights;
  const float* residual = nullptr;  ///< Laid out like the output, or none.
  Activation activation = Activation::none;
  float* output = nullptr;
  std::size_t output_step = 0;
};

void multiply(const Product& product);

}  // namespace pinakes::models::kernels
