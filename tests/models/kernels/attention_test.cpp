#include "models/kernels/attention.hpp"

#include <numeric>

#include "models/kernels/numbers.hpp"

namespace pinakes::models::kernels {
namespace {

struct Sequence {
  Heads heads;
  std::size_t length;
  std::vector<float> keys, values;

  [[nodiscard]] std::vector<float> exact(std::span<const float> queries, std::size_t from, std::size_t to) const {
    std::vector<float> output(queries.size());
    for (std::size_t at = 0; at < queries.size(); at += heads.size) {
      std::vector<double> shares(length);
      for (auto i = from; i < to; ++i) {
        const float* key = &keys[i * heads.width() + at % heads.width()];
        shares[i] = std::exp(std::inner_product(key, key + heads.size, &queries[at], 0.0) / std::sqrt(heads.size));
      }
      const double total = std::reduce(shares.begin(), shares.end());
      for (auto i = from; i < to; ++i) {
        for (std::size_t c = 0; c < heads.size; ++c) {
          output[at + c] += static_cast<float>(shares[i] / total * values[i * heads.width() + at % heads.width() + c]);
        }
      }
    }
    return output;
  }

  [[nodiscard]] std::vector<float> fast(std::span<const float> queries, Attending attending) const {
    const auto bytes = hwy::AllocateAligned<std::byte>(memory_bytes(heads, length));
    attending.heads = heads;
    attending.queries = queries.data();
    attending.rows = queries.size() / heads.width();
    attending.memory = remember(heads, length, keys.data(), values.data(), bytes.get());
    std::vector<float> output(queries.size());
    attend(attending, output.data());
    return output;
  }
};

class Attention : public OnEachTarget {
 protected:
  Sequence sequence(Heads heads, std::size_t length) {
    return {heads, length, noise(length * heads.width(), random), noise(length * heads.width(), random)};
  }
};
INSTANTIATE_TEST_SUITE_P(, Attention, each_target(), target_name);

TEST_P(Attention, IsCloseToExactOverAnyPartOfASequence) {
  for (int round = 0; round < 15; ++round) {
    const auto each = sequence({1 + random() % 3, 8 * (1 + random() % 10)}, 1 + random() % 150);
    const auto queries = noise((1 + random() % 30) * each.heads.width(), random);
    const auto from = round % 2 == 0 ? 0 : random() % each.length;
    const auto to = round % 2 == 0 ? each.length : from + 1 + random() % (each.length - from);
    EXPECT_LT(error_of(each.fast(queries, {.from = from, .to = to}), each.exact(queries, from, to)), 0.04) << round;
  }
}

TEST_P(Attention, WhatAllKeysHaveInCommonCostsNoPrecision) {
  auto each = sequence({1, 64}, 50);
  const auto queries = noise(4 * 64, random);
  const auto exact = each.exact(queries, 0, 50);
  for (std::size_t i = 0; i < each.keys.size(); i += 64) each.keys[i] += 500;
  EXPECT_LT(error_of(each.fast(queries, {}), exact), 0.04);
}

TEST_P(Attention, TheGazeFallsOnTheKeyThatMatches) {
  const auto each = sequence({2, 64}, 40);
  const std::vector<std::size_t> watched{1};
  std::vector<float> gaze(40);
  std::ignore = each.fast(std::span{each.keys}.subspan(17 * 128, 128), {.watched_heads = watched, .gaze = gaze.data()});
  EXPECT_GT(gaze[17], 0.8F);
  EXPECT_NEAR(std::reduce(gaze.begin(), gaze.end()), 1, 1e-3);
}

TEST_P(Attention, ToThePastIsExact) {
  const auto each = sequence({3, 20}, 11);
  std::vector<float> past;
  for (std::size_t i = 0; i < each.length; ++i) {
    past.append_range(std::span{each.keys}.subspan(i * 60, 60));
    past.append_range(std::span{each.values}.subspan(i * 60, 60));
  }
  const auto query = noise(60, random);
  std::vector<float> output(60);
  attend_to_past(each.heads, query.data(), past, output.data());
  EXPECT_LT(error_of(output, each.exact(query, 0, 11)), 1e-3);
}

}  // namespace
}  // namespace pinakes::models::kernels
