#include <algorithm>
#include <vector>

#include "models/kernels/layout.hpp"
#include "models/kernels/product.hpp"
#include "models/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/kernels/pack.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pinakes::models::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Each lane is one output. `columns` holds `panel_width` floats for each input.
using Floats = hn::CappedTag<float, panel_width>;

hn::Vec<Floats> scales_of(const float* columns, std::size_t blocks) {
  const Floats d;
  auto peak = hn::Set(d, 1e-20F);
  auto longest = hn::Zero(d);
  for (std::size_t half = 0; half < 2 * blocks; ++half) {
    auto squares = hn::Zero(d);
    for (std::size_t i = half % 2 * 2; i < block_length; i += 4) {
      const float* pair = columns + (half / 2 * block_length + i) * panel_width;
      const auto first = hn::LoadU(d, pair);
      const auto second = hn::LoadU(d, pair + panel_width);
      squares = hn::MulAdd(first, first, hn::MulAdd(second, second, squares));
      // The instruction that multiplies bytes adds neighbours and saturates, so their sum must fit a byte too.
      peak = hn::Max(hn::Max(peak, hn::Abs(hn::Add(first, second))), hn::Max(hn::Abs(first), hn::Abs(second)));
    }
    longest = hn::Max(longest, squares);
  }
  return hn::Max(hn::Div(peak, hn::Set(d, 127.0F)), hn::Div(hn::Sqrt(longest), hn::Set(d, longest_half)));
}

void pack_panel(const float* columns, std::size_t blocks, PanelHead* head) {
  const Floats d;
  const hn::RebindToSigned<Floats> words;
  auto* packed = reinterpret_cast<WeightBlock*>(head + 1);
  for (std::size_t lane = 0; lane < panel_width; lane += hn::Lanes(d)) {
    const auto scales = scales_of(columns + lane, blocks);
    hn::StoreU(scales, d, &head->scales[lane]);
    const auto steps = hn::Div(hn::Set(d, 1.0F), scales);
    for (std::size_t block = 0; block < blocks; ++block) {
      hn::Vec<decltype(words)> sums[] = {hn::Zero(words), hn::Zero(words)};
      for (std::size_t i = 0; i < block_length; i += 4) {
        auto four = hn::Zero(words);
#pragma GCC unroll 4
        for (int j = 0; j < 4; ++j) {
          const float* input = columns + (block * block_length + i + j) * panel_width + lane;
          const auto value = hn::NearestInt(hn::Mul(hn::LoadU(d, input), steps));
          sums[j / 2] = hn::Add(sums[j / 2], value);
          four = hn::Or(four, hn::ShiftLeftSame(hn::And(value, hn::Set(words, 0xFF)), 8 * j));
        }
        hn::StoreU(four, words, reinterpret_cast<std::int32_t*>(&packed[block].values[i * panel_width + 4 * lane]));
      }
      hn::StoreU(hn::Or(hn::And(sums[0], hn::Set(words, 0xFFFF)), hn::ShiftLeft<16>(sums[1])), words,
                 reinterpret_cast<std::int32_t*>(&packed[block].half_sums[2 * lane]));
    }
  }
}

}  // namespace pinakes::models::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pinakes::models::kernels {

HWY_EXPORT(pack_panel);

std::size_t packed_bytes(std::size_t outputs, std::size_t inputs) { return panels_in(outputs) * panel_bytes(inputs); }

PackedWeights pack(const FloatWeights& weights, std::byte* panels) {
  const auto blocks = blocks_in(weights.inputs);
  std::vector<float> columns(blocks * block_length * panel_width);
  for (std::size_t panel = 0; panel < panels_in(weights.outputs); ++panel) {
    const auto first = std::min(panel * panel_width, weights.outputs);
    const auto count = std::min(panel_width, weights.outputs - first);
    if (count < panel_width) std::ranges::fill(columns, 0.0F);
    for (std::size_t input = 0; input < weights.inputs; ++input) {
      const float* from = weights.values + first * weights.output_step + input * weights.input_step;
      for (std::size_t i = 0; i < count; ++i) columns[input * panel_width + i] = from[i * weights.output_step];
    }
    auto* head = new (panels + panel * panel_bytes(weights.inputs)) PanelHead{};
    if (weights.biases != nullptr) std::copy_n(weights.biases + first, count, head->biases.begin());
    HWY_DYNAMIC_DISPATCH(pack_panel)(columns.data(), blocks, head);
  }
  return {panels, weights.outputs, weights.inputs};
}

}  // namespace pinakes::models::kernels
#endif
