#pragma once

// How numbers are laid out for products in eight bits.
//
// Processors without VNNI multiply bytes into 16-bit lanes, and widening after every step halves their speed. So a
// lane here sums the 32 products of half a block before it is widened. That cannot overflow, because both sides are
// scaled until each half is at most `longest_half` long, and a dot product is at most the product of the lengths.

#include <array>
#include <cstddef>
#include <cstdint>

namespace pinakes::models::kernels {

/// Inputs that share a scale. Positions 0 and 1 of every four are one half, and 2 and 3 the other.
constexpr std::size_t block_length = 64;
/// Outputs whose weights are stored side by side.
constexpr std::size_t panel_width = 16;
/// Rounding adds at most √8 to a half's length, and (178 + √8)² is under 2¹⁵.
constexpr float longest_half = 178;

struct InputBlock {
  std::array<std::uint8_t, block_length> values;  ///< Plus 128: the instructions want one side unsigned.
  float scale;
};

struct alignas(64) WeightBlock {
  std::array<std::int16_t, 2 * panel_width> half_sums;         ///< To take the inputs' 128 out again.
  std::array<std::int8_t, block_length * panel_width> values;  ///< Four inputs of each output in turn.
};

/// A panel is this, and then a `WeightBlock` for each block of inputs.
struct alignas(64) PanelHead {
  std::array<float, panel_width> scales;
  std::array<float, panel_width> biases;
};

constexpr std::size_t blocks_in(std::size_t inputs) { return (inputs + block_length - 1) / block_length; }

constexpr std::size_t panel_bytes(std::size_t inputs) {
  return sizeof(PanelHead) + blocks_in(inputs) * sizeof(WeightBlock);
}

/// Always an even number, as the widest vectors take two at a time.
constexpr std::size_t panels_in(std::size_t outputs) { return (outputs + 2 * panel_width - 1) / (2 * panel_width) * 2; }

}  // namespace pinakes::models::kernels
