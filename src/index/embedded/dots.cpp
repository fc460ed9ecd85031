#include "index/embedded/dots.hpp"

#include <algorithm>
#include <cmath>

// Highway compiles this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "index/embedded/dots.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#include <hwy/foreach_target.h>
// It must come after foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pinakes::index::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

float dot_in_lanes(const float* query, const std::int8_t* bytes, std::size_t size) {
  const hn::ScalableTag<float> floats;
  const hn::Rebind<std::int32_t, decltype(floats)> wide;
  const hn::Rebind<std::int8_t, decltype(floats)> narrow;
  const auto lanes = hn::Lanes(floats);
  // Two sums, so that one multiplication need not wait for the last.
  auto even = hn::Zero(floats);
  auto odd = hn::Zero(floats);
  std::size_t i = 0;
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    const auto first = hn::ConvertTo(floats, hn::PromoteTo(wide, hn::LoadU(narrow, bytes + i)));
    const auto second = hn::ConvertTo(floats, hn::PromoteTo(wide, hn::LoadU(narrow, bytes + i + lanes)));
    even = hn::MulAdd(first, hn::LoadU(floats, query + i), even);
    odd = hn::MulAdd(second, hn::LoadU(floats, query + i + lanes), odd);
  }
  float sum = hn::ReduceSum(floats, hn::Add(even, odd));
  for (; i < size; ++i) sum += query[i] * bytes[i];
  return sum;
}

}  // namespace pinakes::index::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pinakes::index {

HWY_EXPORT(dot_in_lanes);

float dot_bytes(std::span<const float> query, const std::int8_t* bytes) {
  return HWY_DYNAMIC_DISPATCH(dot_in_lanes)(query.data(), bytes, query.size());
}

float quantise(std::span<const float> vector, std::vector<std::int8_t>& bytes) {
  float largest = 0;
  for (const float value : vector) largest = std::max(largest, std::abs(value));
  const float scale = largest / 127;
  for (const float value : vector) bytes.push_back(static_cast<std::int8_t>(scale > 0 ? std::lrint(value / scale) : 0));
  return scale;
}

}  // namespace pinakes::index
#endif
