#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pinakes::index {

/// Appends a vector as one byte a dimension, and returns what those bytes must be multiplied by.
float quantise(std::span<const float> vector, std::vector<std::int8_t>& bytes);

/// The dot product of a query with as many bytes, on the widest instructions that this processor has.
[[nodiscard]] float dot_bytes(std::span<const float> query, const std::int8_t* bytes);

}  // namespace pinakes::index
