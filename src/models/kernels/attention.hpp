#pragma once

#include <cstddef>
#include <limits>
#include <span>

namespace pinakes::models::kernels {

/// A row of queries, keys or values has `count * size` floats, head after head.
struct Heads {
  std::size_t count = 0;
  std::size_t size = 0;

  [[nodiscard]] std::size_t width() const { return count * size; }
};

/// A sequence's keys and values in eight bits, as `remember` wrote them.
struct Memory {
  const std::byte* bytes = nullptr;
};

/// Always a multiple of 64.
[[nodiscard]] std::size_t memory_bytes(Heads heads, std::size_t length);
/// `bytes` is aligned to 64.
Memory remember(Heads heads, std::size_t length, const float* keys, const float* values, std::byte* bytes);

struct Attending {
  Heads heads;
  const float* queries = nullptr;
  std::size_t rows = 0;
  Memory memory;
  /// Positions outside these get no attention.
  std::size_t from = 0;
  std::size_t to = std::numeric_limits<std::size_t>::max();
  /// The first row's attention to each position is added to `gaze`, for each of these heads.
  std::span<const std::size_t> watched_heads;
  float* gaze = nullptr;
};

/// Scaled dot-product attention. `output` is laid out like the queries.
void attend(const Attending& attending, float* output);

/// The same for one query, over a growing sequence of floats: each position's keys, and then its values.
void attend_to_past(Heads heads, const float* query, std::span<const float> past, float* output);

/// Turns scores into shares that add up to one, after multiplying them by `scale`.
void softmax(std::span<float> scores, float scale = 1);

}  // namespace pinakes::models::kernels
