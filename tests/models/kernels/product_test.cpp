#include "models/kernels/product.hpp"

#include <algorithm>

#include "models/kernels/numbers.hpp"

namespace pinakes::models::kernels {
namespace {

struct Case {
  std::size_t height = 1;
  std::size_t width = 1;
  std::size_t channels = 64;
  std::size_t outputs = 1;
  Taps taps;
  Activation activation = Activation::none;
  std::vector<float> input, weights, biases, residual;

  [[nodiscard]] std::size_t inputs() const { return channels * taps.count * taps.count; }
  [[nodiscard]] std::size_t size() const { return taps.outputs_for(height) * taps.outputs_for(width) * outputs; }

  void fill(std::mt19937& random) {
    input = noise(height * width * channels, random);
    weights = noise(outputs * inputs(), random);
    biases = noise(outputs, random);
    residual = noise(size(), random);
  }

  [[nodiscard]] std::vector<float> fast() const {
    const auto panels = hwy::AllocateAligned<std::byte>(packed_bytes(outputs, inputs()));
    std::vector<float> output(size());
    multiply({input.data(), channels, height, width, taps, taps,
              pack({weights.data(), outputs, inputs(), inputs(), 1, biases.data()}, panels.get()), residual.data(),
              activation, output.data(), outputs});
    return output;
  }

  [[nodiscard]] std::vector<float> exact() const {
    std::vector<float> output(size());
    for (std::size_t i = 0; i < output.size(); ++i) {
      const auto point = i / outputs;
      double sum = biases[i % outputs] + residual[i];
      for (std::size_t k = 0; k < inputs(); ++k) {
        const auto y = point / taps.outputs_for(width) * taps.stride + k / channels / taps.count - taps.count / 2;
        const auto x = point % taps.outputs_for(width) * taps.stride + k / channels % taps.count - taps.count / 2;
        if (y < height && x < width)
          sum += input[(y * width + x) * channels + k % channels] * weights[i % outputs * inputs() + k];
      }
      if (activation == Activation::relu) sum = std::max(sum, 0.0);
      if (activation == Activation::gelu) sum *= (1 + std::erf(sum / std::sqrt(2.0))) / 2;
      output[i] = static_cast<float>(sum);
    }
    return output;
  }
};

using Products = OnEachTarget;
INSTANTIATE_TEST_SUITE_P(, Products, each_target(), target_name);

TEST_P(Products, MatricesOfAnySizeAreCloseToExact) {
  for (int round = 0; round < 30; ++round) {
    Case each{.width = 4 + random() % 30,
              .channels = 1 + random() % 300,
              .outputs = 10 + random() % 70,
              .activation = Activation(round % 3)};
    each.fill(random);
    EXPECT_LT(error_of(each.fast(), each.exact()), 0.025) << round;
  }
}

TEST_P(Products, ConvolutionsAreCloseToExactUpToTheirEdges) {
  for (std::size_t round = 0; round < 12; ++round) {
    Case each{
        1 + random() % 7, 2 + random() % 9, 64 * (1 + random() % 2), 20, {round % 2 == 0 ? 3U : 1U, 1 + round / 6}};
    each.fill(random);
    EXPECT_LT(error_of(each.fast(), each.exact()), 0.025) << round;
  }
}

TEST_P(Products, SumsDoNotOverflowWhenEveryProductHasTheSameSign) {
  // From all values equal, which makes the longest sums, to a few large neighbours, which saturate a pair.
  for (const std::size_t large : {64, 16, 4, 2, 1}) {
    for (const float sign : {1.0F, -1.0F}) {
      Case each{.channels = 128};
      each.fill(random);
      for (std::size_t i = 0; i < each.channels; ++i) {
        each.input[i] = i % 64 < large ? 100 : 0;
        each.weights[i] = sign * each.input[i];
      }
      EXPECT_LT(error_of(each.fast(), each.exact()), 0.035) << large;
    }
  }
}

TEST_P(Products, ARowComesOutTheSameWhateverRowsAreBesideIt) {
  Case many{.width = 29, .channels = 200, .outputs = 40};
  many.fill(random);
  std::ranges::fill(std::span{many.input}.last(many.channels), 1e6F);
  Case alone = many;
  alone.width = 1;

  const auto together = many.fast();
  EXPECT_THAT(alone.fast(), ::testing::ElementsAreArray(together.data(), many.outputs));
}

TEST_P(Products, ZerosGiveTheBiases) {
  Case each{.outputs = 5};
  each.fill(random);
  std::ranges::fill(each.input, 0.0F);
  std::ranges::fill(each.residual, 0.0F);
  EXPECT_EQ(each.fast(), each.biases);
}

}  // namespace
}  // namespace pinakes::models::kernels
