#pragma once

#include <span>
#include <vector>

#include "models/roles.hpp"

namespace pinakes::models {

/// A patch where the finder sees text.
struct Blot {
  TextRegion region;  ///< The whole line; the finder marks only its core.
  float score = 0;    ///< The mean likelihood, from 0 to 1.
};

/// The connected patches above `floor` in a map of the likelihood of text, whose rows run from the top.
[[nodiscard]] std::vector<Blot> blots_in(std::span<const float> map, Size size, float floor);

}  // namespace pinakes::models
