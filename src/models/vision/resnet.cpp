#include "models/vision/resnet.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"

namespace pinakes::models {
namespace {

constexpr kernels::Taps stem_taps{.count = 7, .stride = 2};
constexpr kernels::Taps pool_taps{.count = 3, .stride = 2};

/// For each point of one row of the stem's output, the pixels that it sees, side by side.
void gather_patches(const Operand& pixels, std::int64_t row, std::vector<float>& patches) {
  const auto height = pixels.shape[0];
  const auto width = pixels.shape[1];
  constexpr std::int64_t side = stem_taps.count;
  std::ranges::fill(patches, 0.0F);
  for (std::int64_t down = 0; down < side; ++down) {
    const auto y = 2 * row + down - side / 2;
    if (y < 0 || y >= height) continue;
    for (std::int64_t point = 0; 2 * point < width; ++point) {
      const auto left = 2 * point - side / 2;
      const auto first = std::max<std::int64_t>(left, 0);
      std::copy_n(pixels.floats() + (y * width + first) * 3, (std::min(left + side, width) - first) * 3,
                  &patches[((point * side + down) * side + first - left) * 3]);
    }
  }
}

/// Raises each point of `pooled` to the most of the three points of `line` under it.
void pool_line(std::span<const float> line, std::size_t channels, float* __restrict pooled) {
  const auto last = line.size() / channels - 1;
  for (std::size_t x = 0; x <= last; x += 2, pooled += channels) {
    const float* left = &line[(x == 0 ? 0 : x - 1) * channels];
    const float* right = &line[std::min(x + 1, last) * channels];
    for (std::size_t c = 0; c < channels; ++c) {
      pooled[c] = std::max(std::max(pooled[c], line[x * channels + c]), std::max(left[c], right[c]));
    }
  }
}

/// The first convolution and the pooling after it, a row at a time: whole, the layer between them is larger than any
/// cache.
Value stem(Layers& layers, const Value& pixels, const std::string& prefix) {
  auto& weights = layers.weights();
  const auto layer = weights.packed(prefix + "conv1", [&] {
    return convolution_layer(weights, prefix + "conv1", {stem_taps, stem_taps, prefix + "bn1"});
  });
  return layers.kernel({pixels}, [layer](std::span<const Operand> inputs, const auto& allocate) {
    const auto height = stem_taps.outputs_for(inputs[0].shape[0]);
    const auto width = stem_taps.outputs_for(inputs[0].shape[1]);
    const auto rows = pool_taps.outputs_for(height);
    const auto row_size = pool_taps.outputs_for(width) * layer.outputs;
    float* pooled = allocate({static_cast<std::int64_t>(rows), static_cast<std::int64_t>(row_size / layer.outputs),
                              static_cast<std::int64_t>(layer.outputs)});
    // Starting from zero is the ReLU.
    std::fill_n(pooled, rows * row_size, 0.0F);
    std::vector<float> patches(width * stem_taps.count * stem_taps.count * 3);
    std::vector<float> line(width * layer.outputs);
    for (std::size_t y = 0; y < height; ++y) {
      gather_patches(inputs[0], static_cast<std::int64_t>(y), patches);
      kernels::multiply({.input = patches.data(),
                         .input_step = layer.inputs,
                         .width = width,
                         .weights = layer,
                         .output = line.data(),
                         .output_step = layer.outputs});
      for (auto row = y / 2; row <= std::min((y + 1) / 2, rows - 1); ++row)
        pool_line(line, layer.outputs, pooled + row * row_size);
    }
  });
}

Value bottleneck(Layers& layers, const Value& x, const std::string& block, std::size_t stride, bool first) {
  const kernels::Taps one{.stride = stride};
  const kernels::Taps three{.count = 3, .stride = stride};
  const auto shortcut = first ? layers.convolution(x, block + "downsample.0", {one, one, block + "downsample.1"}) : x;
  auto y = layers.convolution(x, block + "conv1", {.batch_norm = block + "bn1"}, {Activation::relu});
  y = layers.convolution(y, block + "conv2", {three, three, block + "bn2"}, {Activation::relu});
  return layers.convolution(y, block + "conv3", {.batch_norm = block + "bn3"}, {Activation::relu, shortcut});
}

}  // namespace

Value resnet_features(Layers& layers, const Value& pixels, const std::string& prefix, const std::string& backbone) {
  if (backbone != "resnet50" && backbone != "resnet101") {
    throw Error{Fault::bad_input, "detectors with the backbone '{}' are not supported", backbone};
  }
  const std::array depths{3, 4, backbone == "resnet50" ? 6 : 23, 3};
  auto x = stem(layers, pixels, prefix);
  for (std::size_t stage = 0; stage < depths.size(); ++stage) {
    for (int i = 0; i < depths[stage]; ++i) {
      x = bottleneck(layers, x, std::format("{}layer{}.{}.", prefix, stage + 1, i), stage > 0 && i == 0 ? 2 : 1,
                     i == 0);
    }
  }
  return x;
}

}  // namespace pinakes::models
