#include "core/vector.hpp"

#include <cmath>
#include <numeric>

namespace pinakes {

void normalise(std::span<float> vector) {
  const float length = std::sqrt(dot(vector, vector));
  if (length == 0) return;
  for (float& value : vector) value /= length;
}

void accumulate(Vector& sum, std::span<const float> term, float weight) {
  sum.resize(term.size());
  for (std::size_t i = 0; i < term.size(); ++i) sum[i] += weight * term[i];
}

float dot(std::span<const float> a, std::span<const float> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F);
}

}  // namespace pinakes
