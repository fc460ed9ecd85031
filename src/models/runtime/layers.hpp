#pragma once

#include <memory>
#include <string>

#include "models/kernels/attention.hpp"
#include "models/runtime/graph.hpp"
#include "models/runtime/weights.hpp"

namespace pinakes::models {

using kernels::Activation;

/// The activation that a model's `config.json` names. Throws `Fault::bad_input` for one that we lack.
[[nodiscard]] Activation activation_named(const std::string& name);

/// What follows a product in the same pass: `activation(product + residual)`.
struct Then {
  Activation activation = Activation::none;
  Value residual;
};

struct Convolution {
  kernels::Taps down;
  kernels::Taps across;
  /// The batch normalisation that follows it, which is folded into its weights.
  std::string batch_norm;
};

/// A graph built from a model's named layers. A sequence is a matrix with a row for each position, and a picture is
/// `[height, width, channels]`.
class Layers : public Graph {
 public:
  explicit Layers(std::shared_ptr<Weights> weights) : weights_{std::move(weights)} {}

  [[nodiscard]] Weights& weights() { return *weights_; }

  Value parameter(const std::string& name) { return constant(weights_->floats(name)); }
  Value linear(const Value& x, const std::string& name, const Then& then = {});
  Value linear(const Value& x, const kernels::PackedWeights& layer, const Then& then = {});
  /// Padded so that a stride of one keeps the size. A sequence counts as a picture one row high.
  Value convolution(const Value& x, const std::string& name, const Convolution& shape, const Then& then = {});
  Value layer_norm(const Value& x, const std::string& name, float epsilon);

  /// Keys and values, made ready to be attended to.
  Value memory(const Value& keys, const Value& values, kernels::Heads heads);
  Value attention(const Value& queries, const Value& memory, kernels::Heads heads);

  [[nodiscard]] Session finish(const std::vector<Value>& outputs) { return Graph::finish(outputs, weights_); }

 private:
  Value product(const Value& x, const kernels::PackedWeights& layer, const Convolution& shape, const Then& then);

  std::shared_ptr<Weights> weights_;
};

/// A convolution's weights with their inputs going by tap and then by channel, and its batch normalisation folded in.
[[nodiscard]] Dense convolution_layer(Weights& weights, const std::string& name, const Convolution& shape);

}  // namespace pinakes::models
