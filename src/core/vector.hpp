#pragma once

#include <span>
#include <vector>

namespace pinakes {

/// A point in a model's space of meanings, of unit length.
using Vector = std::vector<float>;

/// Scales to unit length. All zeros stay as they are.
void normalise(std::span<float> vector);

/// Adds `weight` times `term` to `sum`, which may start empty.
void accumulate(Vector& sum, std::span<const float> term, float weight = 1);

[[nodiscard]] float dot(std::span<const float> a, std::span<const float> b);

}  // namespace pinakes
