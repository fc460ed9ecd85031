#include "models/kernels/product.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <vector>

#include "models/kernels/layout.hpp"
#include "models/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/kernels/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/kernels/exponent-inl.hpp"
#include "models/kernels/quantise-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pinakes::models::kernels::HWY_NAMESPACE {

constexpr std::size_t line_floats = 64 / sizeof(float);
/// A tile is two vectors wide, and as tall as the registers allow.
constexpr std::size_t tile_rows = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 6 : 8;

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
// Sums wrap around on the way, and end in range: see layout.hpp.
using Sums = hn::Vec<Shorts>;
HWY_INLINE Sums first_sums(hn::Vec<Shorts> half_sums) { return hn::Neg(hn::ShiftLeft<7>(half_sums)); }
HWY_INLINE Sums add_products(Sums sums, hn::Vec<Bytes> inputs, hn::Vec<SignedBytes> weights) {
  sums = hn::Add(sums, hn::SatWidenMulPairwiseAdd(Shorts{}, inputs, weights));
  // Without this fence GCC does a tile's products before any of its sums, and runs out of registers.
  asm volatile("" : "+v"(sums.raw));
  return sums;
}
HWY_INLINE hn::Vec<Words> totals(Sums sums) { return hn::WidenMulPairwiseAdd(Words{}, sums, hn::Set(Shorts{}, 1)); }
#else
using Sums = hn::Vec<Words>;
HWY_INLINE Sums first_sums(hn::Vec<Shorts> half_sums) {
  return hn::WidenMulPairwiseAdd(Words{}, half_sums, hn::Set(Shorts{}, -128));
}
HWY_INLINE Sums add_products(Sums sums, hn::Vec<Bytes> inputs, hn::Vec<SignedBytes> weights) {
  return hn::SumOfMulQuadAccumulate(Words{}, inputs, weights, sums);
}
HWY_INLINE hn::Vec<Words> totals(Sums sums) { return sums; }
#endif

HWY_INLINE hn::Vec<Floats> activate(hn::Vec<Floats> x, Activation activation) {
  const Floats d;
  if (activation == Activation::none) return x;
  if (activation == Activation::relu) return hn::ZeroIfNegative(x);
  // GELU's tanh form, as x / (1 + 2^-u). It is within 0.0005 of the exact one.
  const auto exponent = hn::Mul(x, hn::MulAdd(hn::Mul(x, x), hn::Set(d, -0.10294324F), hn::Set(d, -2.3022082F)));
  return hn::Div(x, hn::Add(hn::Set(d, 1.0F), power_of_two(d, exponent)));
}

/// Some rows of the output, from `column` on. `sources` has, for each row and tap, the input point that it reads.
template <std::size_t Rows>
HWY_NOINLINE void tile(const Product& product, const InputBlock* const* sources, std::size_t row, std::size_t column) {
  const Floats d;
  const auto taps = product.down.count * product.across.count;
  const auto blocks = blocks_in(product.weights.inputs / taps);
  const auto lane = column % panel_width;
  const std::size_t second = lanes == panel_width ? panel_bytes(product.weights.inputs) : lanes * sizeof(float);
  // Every part of a panel has four bytes for each output, so one pointer walks them all.
  const std::byte* head =
      product.weights.panels + column / panel_width * panel_bytes(product.weights.inputs) + 4 * lane;
  const std::byte* weights = head + sizeof(PanelHead);
  const auto load = [second](auto tag, const std::byte* at, std::size_t side) HWY_ATTR {
    return hn::LoadU(tag, reinterpret_cast<const hn::TFromD<decltype(tag)>*>(at + side * second));
  };

  HWY_ALIGN float results[Rows][2 * lanes];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < 2 * Rows; ++i) hn::Store(hn::Zero(d), d, &results[i / 2][i % 2 * lanes]);
  for (std::size_t tap = 0; tap < taps; ++tap) {
    for (std::size_t block = 0; block < blocks; ++block, weights += sizeof(WeightBlock)) {
      const InputBlock* inputs[Rows];
      Sums sums[Rows][2];
#pragma GCC unroll 8
      for (std::size_t r = 0; r < Rows; ++r) {
        inputs[r] = sources[r * taps + tap] + block;
        sums[r][0] = first_sums(load(Shorts{}, weights, 0));
        sums[r][1] = first_sums(load(Shorts{}, weights, 1));
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < block_length; i += 4) {
        const std::byte* step = weights + offsetof(WeightBlock, values) + i * panel_width;
        const auto left = load(SignedBytes{}, step, 0);
        const auto right = load(SignedBytes{}, step, 1);
#pragma GCC unroll 8
        for (std::size_t r = 0; r < Rows; ++r) {
          std::int32_t four = 0;
          hwy::CopyBytes<4>(&inputs[r]->values[i], &four);
          const auto spread = hn::BitCast(Bytes{}, hn::Set(Words{}, four));
          sums[r][0] = add_products(sums[r][0], spread, left);
          sums[r][1] = add_products(sums[r][1], spread, right);
        }
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < 2 * Rows; ++i) {
        float* result = &results[i / 2][i % 2 * lanes];
        const auto total = hn::ConvertTo(d, totals(sums[i / 2][i % 2]));
        hn::Store(hn::MulAdd(total, hn::Set(d, inputs[i / 2]->scale), hn::Load(d, result)), d, result);
      }
    }
  }

  for (std::size_t side = 0; side < 2 && column + side * lanes < product.weights.outputs; ++side) {
    const auto count = product.weights.outputs - column - side * lanes;
    const auto scales = load(d, head + offsetof(PanelHead, scales), side);
    const auto biases = load(d, head + offsetof(PanelHead, biases), side);
    const auto activation = product.activation;
    const auto step = product.output_step;
    const float* residual = product.residual;
    float* output = product.output;
#pragma GCC unroll 8
    for (std::size_t r = 0; r < Rows; ++r) {
      const auto at = (row + r) * step + column + side * lanes;
      auto value = hn::MulAdd(hn::Load(d, &results[r][side * lanes]), scales, biases);
      if (HWY_LIKELY(count >= lanes)) {
        if (residual != nullptr) value = hn::Add(value, hn::LoadU(d, residual + at));
        hn::StoreU(activate(value, activation), d, output + at);
      } else {
        if (residual != nullptr) value = hn::Add(value, hn::LoadN(d, residual + at, count));
        hn::StoreN(activate(value, activation), d, output + at, count);
      }
    }
  }
}

template <std::size_t Rows = tile_rows>
HWY_INLINE void tile_of(std::size_t rows, const Product& product, const InputBlock* const* sources, std::size_t row,
                        std::size_t column) {
  if (rows >= Rows) return tile<Rows>(product, sources, row, column);
  if constexpr (Rows > 1) tile_of<Rows - 1>(rows, product, sources, row, column);
}

HWY_INLINE void fetch_output(const Product& product, std::size_t row, std::size_t rows, std::size_t column) {
  if (row + tile_rows > rows) return;
#pragma GCC unroll 16
  for (std::size_t i = 0; i < tile_rows * hwy::DivCeil(2 * lanes, line_floats); ++i) {
    const auto at = (row + i % tile_rows) * product.output_step + column + i / tile_rows * line_floats;
    __builtin_prefetch(product.output + at, 1, 2);
    if (product.residual != nullptr) __builtin_prefetch(product.residual + at, 0, 2);
  }
}

void multiply_bands(const Product& product) {
  const auto taps = product.down.count * product.across.count;
  const auto channels = product.weights.inputs / taps;
  const auto blocks = blocks_in(channels);
  const auto width = product.across.outputs_for(product.width);
  const auto rows = product.down.outputs_for(product.height) * width;
  // Small weights stay in the cache, so few rows at a time keep the output sequential. Large ones are read again for
  // each band, so a band is as tall as the cache can hold of the inputs.
  const bool small = packed_bytes(product.weights.outputs, product.weights.inputs) <= 160'000;
  const auto band = tile_rows * (small ? 2 : std::clamp<std::size_t>(200'000 / (channels * tile_rows), 4, 12));

  // With one tap, each band's points are quantised as they are needed. With more, neighbours share them.
  const auto points = taps > 1 ? product.height * product.width : band;
  thread_local std::vector<InputBlock> quantised;
  thread_local std::vector<const InputBlock*> sources;
  if (quantised.size() < (points + 1) * blocks) quantised.resize((points + 1) * blocks);
  sources.resize(band * taps);
  InputBlock* const zeros = &quantised[points * blocks];
  std::fill_n(zeros, blocks, InputBlock{});
  Quantiser quantiser;
  const auto quantise_point = [&](std::size_t point, std::size_t slot) HWY_ATTR {
    quantiser.add(product.input + point * product.input_step, channels, &quantised[slot * blocks]);
  };
  for (std::size_t point = 0; taps > 1 && point < points; ++point) quantise_point(point, point);

  for (std::size_t first = 0; first < rows; first += band) {
    const auto count = std::min(band, rows - first);
    auto source = sources.begin();
    for (std::size_t i = 0, down = first / width, across = first % width; i < count; ++i) {
      // Left of and above the grid these wrap around, which puts them outside it too.
      const auto top = down * product.down.stride - product.down.count / 2;
      const auto left = across * product.across.stride - product.across.count / 2;
      if (++across == width) std::tie(down, across) = std::pair{down + 1, 0};
      if (taps == 1) quantise_point(top * product.width + left, i);
      for (auto y = top; y != top + product.down.count; ++y) {
        for (auto x = left; x != left + product.across.count; ++x) {
          const auto slot = taps == 1 ? i : y * product.width + x;
          *source++ = y < product.height && x < product.width ? &quantised[slot * blocks] : zeros;
        }
      }
    }
    quantiser.finish();

    // The next band's input is fetched a little with each tile, so that memory works while the products do.
    const auto next = std::min(rows, first + count);
    const bool stream = taps == 1 && width == product.width && product.input_step == channels;
    const float* coming = product.input + next * channels;
    const float* const coming_end = coming + (stream ? std::min(band, rows - next) * channels : 0);
    const auto lines_a_tile = hwy::DivCeil(tile_rows * channels * 2 * lanes, product.weights.outputs * line_floats);
    for (std::size_t column = 0; column < product.weights.outputs; column += 2 * lanes) {
      for (std::size_t i = 0; i < count; i += tile_rows) {
        for (std::size_t line = 0; line < lines_a_tile && coming < coming_end; ++line, coming += line_floats) {
          __builtin_prefetch(coming, 0, 2);
        }
        // A tile of small weights is over too soon to fetch its own output, so it fetches the next band's.
        fetch_output(product, (small ? next : first) + i, rows, column);
        tile_of(count - i, product, &sources[i * taps], first + i, column);
      }
    }
  }
}

}  // namespace pinakes::models::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pinakes::models::kernels {

HWY_EXPORT(multiply_bands);

void multiply(const Product& product) { HWY_DYNAMIC_DISPATCH(multiply_bands)(product); }

}  // namespace pinakes::models::kernels
#endif
