#include "models/kernels/attention.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "models/kernels/product.hpp"
#include "models/kernels/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/kernels/attention.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "models/kernels/exponent-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace pinakes::models::kernels::HWY_NAMESPACE {

using Floats = hn::ScalableTag<float>;

/// Calls `step(at, count)` for each vector's worth of `length` floats. All but the last get a constant count.
template <class Step>
HWY_INLINE void in_vectors(std::size_t length, const Step& step) {
  constexpr auto lanes = hn::MaxLanes(Floats{});
  std::size_t at = 0;
  for (; at + lanes <= length; at += lanes) step(at, std::integral_constant<std::size_t, lanes>{});
  if (at < length) step(at, length - at);
}

template <class Count>
HWY_INLINE hn::Vec<Floats> load(const float* from, Count count, float otherwise = 0) {
  if constexpr (std::is_class_v<Count>) return hn::LoadU(Floats{}, from);
  return hn::LoadNOr(hn::Set(Floats{}, otherwise), Floats{}, from, count);
}

template <class Count>
HWY_INLINE void store(hn::Vec<Floats> value, float* to, Count count) {
  if constexpr (std::is_class_v<Count>) return hn::StoreU(value, Floats{}, to);
  hn::StoreN(value, Floats{}, to, count);
}

void to_shares(float* scores, std::size_t length, float scale) {
  const Floats d;
  constexpr float lowest = -1e30F;
  auto peaks = hn::Set(d, lowest);
  in_vectors(length, [&](auto at, auto count) HWY_ATTR { peaks = hn::Max(peaks, load(scores + at, count, lowest)); });
  const auto slope = hn::Set(d, scale * std::numbers::log2e_v<float>);
  const auto peak = hn::MaxOfLanes(d, peaks);
  auto sums = hn::Zero(d);
  in_vectors(length, [&](auto at, auto count) HWY_ATTR {
    const auto power = power_of_two(d, hn::Mul(hn::Sub(load(scores + at, count, lowest), peak), slope));
    sums = hn::Add(sums, power);
    store(power, scores + at, count);
  });
  const auto share = hn::Set(d, 1 / hn::ReduceSum(d, sums));
  in_vectors(length, [&](auto at, auto count)
                         HWY_ATTR { store(hn::Mul(load(scores + at, count), share), scores + at, count); });
}

void add_scaled(float* sum, const float* term, std::size_t length, float weight) {
  in_vectors(length, [&](auto at, auto count) HWY_ATTR {
    store(hn::MulAdd(load(term + at, count), hn::Set(Floats{}, weight), load(sum + at, count)), sum + at, count);
  });
}

void weigh_past(Heads heads, const float* query, std::span<const float> past, float* output) {
  const auto step = 2 * heads.width();
  const auto length = past.size() / step;
  std::vector<float> shares(heads.count * length);
  for (std::size_t i = 0; i < length; ++i) {
    for (std::size_t head = 0; head < heads.count; ++head) {
      auto sums = hn::Zero(Floats{});
      in_vectors(heads.size, [&](auto at, auto count) HWY_ATTR {
        at += head * heads.size;
        sums = hn::MulAdd(load(query + at, count), load(&past[i * step + at], count), sums);
      });
      shares[head * length + i] = hn::ReduceSum(Floats{}, sums);
    }
  }
  const float scale = 1 / std::sqrt(static_cast<float>(heads.size));
  for (std::size_t head = 0; head < heads.count; ++head) to_shares(&shares[head * length], length, scale);
  std::fill_n(output, heads.width(), 0.0F);
  for (std::size_t i = 0; i < length; ++i) {
    for (std::size_t head = 0; head < heads.count; ++head) {
      const auto at = head * heads.size;
      add_scaled(output + at, &past[i * step + heads.width() + at], heads.size, shares[head * length + i]);
    }
  }
}

/// Copies one head out of `rows`, less its mean, which is left in `mean`.
void centre(Heads heads, std::size_t length, const float* rows, float* centred, float* mean) {
  std::fill_n(mean, heads.size, 0.0F);
  for (std::size_t i = 0; i < length; ++i) {
    std::copy_n(rows + i * heads.width(), heads.size, centred + i * heads.size);
    add_scaled(mean, centred + i * heads.size, heads.size, 1 / static_cast<float>(length));
  }
  for (std::size_t i = 0; i < length; ++i) add_scaled(centred + i * heads.size, mean, heads.size, -1);
}

}  // namespace pinakes::models::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pinakes::models::kernels {
namespace {

HWY_EXPORT(to_shares);
HWY_EXPORT(add_scaled);
HWY_EXPORT(weigh_past);
HWY_EXPORT(centre);

/// A memory is this, and then for each head its keys and its values as packed weights.
struct alignas(64) MemoryHead {
  std::size_t length;
};

std::size_t head_bytes(Heads heads, std::size_t length) {
  return packed_bytes(length, heads.size) + packed_bytes(heads.size, length);
}

}  // namespace

std::size_t memory_bytes(Heads heads, std::size_t length) {
  return sizeof(MemoryHead) + heads.count * head_bytes(heads, length);
}

Memory remember(Heads heads, std::size_t length, const float* keys, const float* values, std::byte* bytes) {
  new (bytes) MemoryHead{length};
  // What all positions have in common would only use up the eight bits. In the keys it shifts every score alike, and
  // in the values it comes back as a bias.
  std::vector<float> centred(length * heads.size);
  std::vector<float> mean(heads.size);
  for (std::size_t head = 0; head < heads.count; ++head) {
    std::byte* at = bytes + sizeof(MemoryHead) + head * head_bytes(heads, length);
    HWY_DYNAMIC_DISPATCH(centre)(heads, length, keys + head * heads.size, centred.data(), mean.data());
    pack({centred.data(), length, heads.size, heads.size, 1}, at);
    HWY_DYNAMIC_DISPATCH(centre)(heads, length, values + head * heads.size, centred.data(), mean.data());
    pack({centred.data(), heads.size, length, 1, heads.size, mean.data()}, at + packed_bytes(length, heads.size));
  }
  return {bytes};
}

void attend(const Attending& attending, float* output) {
  constexpr std::size_t band = 24;
  const Heads heads = attending.heads;
  const auto length = reinterpret_cast<const MemoryHead*>(attending.memory.bytes)->length;
  const auto to = std::clamp<std::size_t>(attending.to, 1, length);
  const auto from = std::min(attending.from, to - 1);
  std::vector<float> scores(std::min(band, attending.rows) * length);
  for (std::size_t head = 0; head < heads.count; ++head) {
    const std::byte* keys = attending.memory.bytes + sizeof(MemoryHead) + head * head_bytes(heads, length);
    for (std::size_t first = 0; first < attending.rows; first += band) {
      const auto rows = std::min(band, attending.rows - first);
      const auto at = first * heads.width() + head * heads.size;
      multiply({.input = attending.queries + at,
                .input_step = heads.width(),
                .width = rows,
                .weights = {keys, length, heads.size},
                .output = scores.data(),
                .output_step = length});
      for (std::size_t row = 0; row < rows; ++row) {
        const auto shares = std::span{scores}.subspan(row * length, length);
        softmax(shares.subspan(from, to - from), 1 / std::sqrt(static_cast<float>(heads.size)));
        std::ranges::fill(shares.first(from), 0.0F);
        std::ranges::fill(shares.subspan(to), 0.0F);
      }
      if (first == 0 && std::ranges::contains(attending.watched_heads, head)) {
        HWY_DYNAMIC_DISPATCH(add_scaled)(attending.gaze, scores.data(), length, 1);
      }
      multiply({.input = scores.data(),
                .input_step = length,
                .width = rows,
                .weights = {keys + packed_bytes(length, heads.size), heads.size, length},
                .output = output + at,
                .output_step = heads.width()});
    }
  }
}

void attend_to_past(Heads heads, const float* query, std::span<const float> past, float* output) {
  HWY_DYNAMIC_DISPATCH(weigh_past)(heads, query, past, output);
}

void softmax(std::span<float> scores, float scale) {
  HWY_DYNAMIC_DISPATCH(to_shares)(scores.data(), scores.size(), scale);
}

}  // namespace pinakes::models::kernels
#endif
