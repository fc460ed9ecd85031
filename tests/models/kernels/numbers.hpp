#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <span>
#include <vector>

#include "models/kernels/targets.hpp"
// The list of targets must come first.
#include <hwy/aligned_allocator.h>
#include <hwy/targets.h>

namespace pinakes::models::kernels {

inline std::vector<float> noise(std::size_t count, std::mt19937& random) {
  std::normal_distribution<float> normal;
  std::vector<float> values(count);
  for (auto& value : values) value = normal(random);
  return values;
}

/// The length of the difference, as a share of the length of `exact`.
inline double error_of(std::span<const float> values, std::span<const float> exact) {
  double wrong = 0;
  double whole = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    wrong += std::pow(values[i] - exact[i], 2);
    whole += std::pow(exact[i], 2);
  }
  return std::sqrt(wrong / whole);
}

/// Runs a test once for each instruction set that this processor has.
class OnEachTarget : public ::testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::mt19937 random{7};
};

inline auto each_target() { return ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()); }

inline std::string target_name(const ::testing::TestParamInfo<std::int64_t>& target) {
  return hwy::TargetName(target.param);
}

}  // namespace pinakes::models::kernels
