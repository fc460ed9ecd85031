// Included once for each instruction set, as Highway's own -inl.h files are.
#if defined(PINAKES_QUANTISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PINAKES_QUANTISE_INL
#undef PINAKES_QUANTISE_INL
#else
#define PINAKES_QUANTISE_INL
#endif

#include <hwy/highway.h>

#include <algorithm>

#include "models/kernels/layout.hpp"

HWY_BEFORE_NAMESPACE();
namespace pinakes::models::kernels::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, panel_width>;
using Words = hn::RebindToSigned<Floats>;
using Shorts = hn::Repartition<std::int16_t, Floats>;
using SignedBytes = hn::Repartition<std::int8_t, Floats>;
using Bytes = hn::Repartition<std::uint8_t, Floats>;

constexpr std::size_t lanes = hn::MaxLanes(Floats{});

/// Turns floats into input blocks. One block is a long chain of steps that each wait for the last, so it takes every
/// step for a group of blocks before the next.
class Quantiser {
 public:
  /// The blocks are written by `finish` at the latest.
  HWY_INLINE void add(const float* values, std::size_t count, InputBlock* blocks) {
    for (std::size_t at = 0; at < count; at += block_length) {
      from_[waiting_] = values + at;
      if (count - at < block_length) {
        std::fill(std::copy(values + at, values + count, padded_[waiting_]), std::end(padded_[waiting_]), 0.0F);
        from_[waiting_] = padded_[waiting_];
      }
      to_[waiting_] = blocks++;
      if (++waiting_ == group) finish();
    }
  }

  HWY_NOINLINE void finish() {
    const Floats d;
    const auto count = waiting_;
    waiting_ = 0;
    HWY_ALIGN float limits[group][lanes];
    HWY_ALIGN float scales[group]{};
    HWY_ALIGN float steps[group];
    for (std::size_t i = 0; i < count; ++i) hn::Store(squared_limits(from_[i]), d, limits[i]);
    for (std::size_t i = 0; i < count; ++i) scales[i] = hn::ReduceMax(d, hn::Load(d, limits[i]));
    for (std::size_t i = 0; i < group; i += lanes) {
      const auto scale = hn::Add(hn::Sqrt(hn::Load(d, scales + i)), hn::Set(d, 1e-18F));
      hn::Store(scale, d, scales + i);
      hn::Store(hn::Div(hn::Set(d, 1.0F), scale), d, steps + i);
    }
    for (std::size_t i = 0; i < count; ++i) {
      to_[i]->scale = scales[i];
      round(from_[i], steps[i], to_[i]->values.data());
    }
  }

 private:
  static constexpr std::size_t group = 16;

  /// The largest lane is the square of the least scale at which the values fit a byte and the halves are short enough.
  static HWY_INLINE hn::Vec<Floats> squared_limits(const float* values) {
    const Floats d;
    auto peaks = hn::Zero(d);
    auto sums = hn::Zero(d);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < block_length; i += 2 * lanes) {
      const auto first = hn::Mul(hn::LoadU(d, values + i), hn::LoadU(d, values + i));
      const auto second = hn::Mul(hn::LoadU(d, values + i + lanes), hn::LoadU(d, values + i + lanes));
      peaks = i == 0 ? hn::Max(first, second) : hn::Max(peaks, hn::Max(first, second));
      sums = i == 0 ? hn::Add(first, second) : hn::Add(sums, hn::Add(first, second));
    }
    // After this, lanes 0 and 1 of every four hold the squared length of one half, and 2 and 3 that of the other.
    sums = hn::Add(sums, hn::Reverse2(d, sums));
    if constexpr (lanes > 4) sums = hn::Add(sums, hn::SwapAdjacentBlocks(sums));
    if constexpr (lanes > 8) sums = hn::Add(sums, hn::ConcatLowerUpper(d, sums, sums));
    return hn::Max(hn::Mul(peaks, hn::Set(d, 1.0F / 127 / 127)),
                   hn::Mul(sums, hn::Set(d, 1 / longest_half / longest_half)));
  }

  static HWY_INLINE void round(const float* values, float step, std::uint8_t* bytes) {
    const Floats d;
    // Floats of this size count in ones, so adding it rounds, and leaves the whole number in the low bits.
    constexpr float ones = 0x1.8p23F;
    const auto whole = [&](std::size_t at) HWY_ATTR {
      const auto sum = hn::MulAdd(hn::LoadU(d, values + at), hn::Set(d, step), hn::Set(d, ones + 128));
      return hn::Sub(hn::BitCast(Words{}, sum), hn::BitCast(Words{}, hn::Set(d, ones)));
    };
#pragma GCC unroll 4
    for (std::size_t i = 0; i < block_length; i += 4 * lanes) {
      const auto low = hn::OrderedDemote2To(Shorts{}, whole(i), whole(i + lanes));
      const auto high = hn::OrderedDemote2To(Shorts{}, whole(i + 2 * lanes), whole(i + 3 * lanes));
      hn::StoreU(hn::OrderedDemote2To(Bytes{}, low, high), Bytes{}, bytes + i);
    }
  }

  const float* from_[group];
  InputBlock* to_[group];
  float padded_[group][block_length];
  std::size_t waiting_ = 0;
};

}  // namespace pinakes::models::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
