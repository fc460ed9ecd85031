#include "models/runtime/layers.hpp"

#include <cmath>

#include "core/error.hpp"

namespace pinakes::models {
namespace {

void require(bool fits) {
  if (!fits) throw Error{Fault::bad_input, "a layer's weights do not fit its input"};
}

void fold_batch_norm(Dense& layer, Weights& weights, const std::string& name) {
  const auto norm = weights.original_layer(name);
  const auto means = weights.original(name + ".running_mean").values;
  const auto variances = weights.original(name + ".running_var").values;
  const auto inputs = layer.weights.size() / layer.biases.size();
  for (std::size_t output = 0; output < layer.biases.size(); ++output) {
    const float scale = norm.weights.at(output) / std::sqrt(variances.at(output) + 1e-5F);
    for (float& weight : std::span{layer.weights}.subspan(output * inputs, inputs)) weight *= scale;
    layer.biases[output] = (layer.biases[output] - means.at(output)) * scale + norm.biases.at(output);
  }
}

}  // namespace

Activation activation_named(const std::string& name) {
  if (name == "relu") return Activation::relu;
  if (name.starts_with("gelu")) return Activation::gelu;
  throw Error{Fault::bad_input, "models with the activation '{}' are not supported", name};
}

Dense convolution_layer(Weights& weights, const std::string& name, const Convolution& shape) {
  auto layer = weights.original_layer(name);
  const auto taps = shape.down.count * shape.across.count;
  const auto channels = layer.weights.size() / layer.biases.size() / taps;
  const auto by_channel = layer.weights;
  for (std::size_t i = 0; i < by_channel.size(); ++i) {
    const auto within = i % (taps * channels);
    layer.weights[i - within + within % taps * channels + within / taps] = by_channel[i];
  }
  if (!shape.batch_norm.empty()) fold_batch_norm(layer, weights, shape.batch_norm);
  return layer;
}

Value Layers::linear(const Value& x, const std::string& name, const Then& then) {
  return linear(x, weights_->packed(name, [&] { return weights_->original_layer(name); }), then);
}

Value Layers::linear(const Value& x, const kernels::PackedWeights& layer, const Then& then) {
  return product(x, layer, {}, then);
}

Value Layers::convolution(const Value& x, const std::string& name, const Convolution& shape, const Then& then) {
  return product(x, weights_->packed(name, [&] { return convolution_layer(*weights_, name, shape); }), shape, then);
}

Value Layers::product(const Value& x, const kernels::PackedWeights& layer, const Convolution& shape, const Then& then) {
  const kernels::Product fixed{
      .down = shape.down, .across = shape.across, .weights = layer, .activation = then.activation};
  return kernel(then.residual.empty() ? std::vector{x} : std::vector{x, then.residual},
                [fixed](std::span<const Operand> inputs, const auto& allocate) {
                  auto product = fixed;
                  auto size = inputs[0].shape;
                  product.input = inputs[0].floats();
                  product.input_step = inputs[0].columns();
                  product.width = size[size.size() - 2];
                  product.height = size.size() == 3 ? size[0] : 1;
                  require(product.input_step * product.down.count * product.across.count == product.weights.inputs);

                  if (size.size() == 3) size[0] = product.down.outputs_for(product.height);
                  size[size.size() - 2] = product.across.outputs_for(product.width);
                  size.back() = product.output_step = product.weights.outputs;
                  if (inputs.size() > 1) {
                    require(inputs[1].shape == size);
                    product.residual = inputs[1].floats();
                  }
                  product.output = allocate(size);
                  kernels::multiply(product);
                });
}

Value Layers::layer_norm(const Value& x, const std::string& name, float epsilon) {
  return op("LayerNormalization", {x, parameter(name + ".weight"), parameter(name + ".bias")}, {{"epsilon", epsilon}});
}

Value Layers::memory(const Value& keys, const Value& values, kernels::Heads heads) {
  return kernel({keys, values}, [heads](std::span<const Operand> inputs, const auto& allocate) {
    require(inputs[0].columns() == heads.width() && inputs[1].shape == inputs[0].shape);
    const auto length = inputs[0].rows();
    float* bytes = allocate({1, static_cast<std::int64_t>(memory_bytes(heads, length) / sizeof(float))});
    remember(heads, length, inputs[0].floats(), inputs[1].floats(), reinterpret_cast<std::byte*>(bytes));
  });
}

Value Layers::attention(const Value& queries, const Value& memory, kernels::Heads heads) {
  return kernel({queries, memory}, [heads](std::span<const Operand> inputs, const auto& allocate) {
    require(inputs[0].columns() == heads.width());
    kernels::attend({heads, inputs[0].floats(), inputs[0].rows(), {static_cast<const std::byte*>(inputs[1].data)}},
                    allocate(inputs[0].shape));
  });
}

}  // namespace pinakes::models
