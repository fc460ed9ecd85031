#include "models/vision/patches.hpp"

#include <algorithm>
#include <numeric>

#include "models/vision/pixels.hpp"

namespace pinakes::models {

Value embed_patches(Layers& layers, const Value& pixels, const std::string& projection, int side, int patch) {
  const int count = side / patch;
  // As in training, an edge too narrow for a patch is left out.
  const auto used =
      layers.op("Slice", {pixels, layers.integers({0, 0}), layers.integers({count * patch, count * patch})});
  const auto grid = layers.op("Reshape", {used, layers.integers({count, patch, count, 3 * patch})});
  const auto by_patch = layers.op("Transpose", {grid}, {{"perm", Shape{0, 2, 1, 3}}});
  const auto rows = layers.op("Reshape", {by_patch, layers.integers({count * count, -1})});
  const kernels::Taps taps{.count = static_cast<std::size_t>(patch)};
  auto& weights = layers.weights();
  return layers.linear(
      rows, weights.packed(projection, [&] { return convolution_layer(weights, projection, {taps, taps}); }));
}

std::vector<Label> likeliest(std::vector<float> logits, std::span<const std::string> names) {
  constexpr std::size_t most = 10;
  kernels::softmax(logits);
  std::vector<std::size_t> order(std::min(logits.size(), names.size()));
  std::ranges::iota(order, 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return logits[i]; });
  order.resize(std::min(order.size(), most));
  std::vector<Label> labels;
  labels.reserve(order.size());
  for (const auto i : order) labels.push_back({names[i], logits[i]});
  return labels;
}

bool sees_the_example(const PictureModel& model, std::span<const std::string> names) {
  const std::string answer = "street sign";
  auto picture = example_picture();
  const auto sight = model.see(picture);
  if (std::ranges::contains(names, answer)) return std::ranges::contains(sight.labels, answer, &Label::name);
  const auto smaller = model.see(resized(picture, scaled(picture.size, 0.5)));
  std::ranges::fill(picture.pixels, 128);
  return dot(sight.vector, smaller.vector) > dot(sight.vector, model.see(picture).vector) + 0.02F;
}

}  // namespace pinakes::models
