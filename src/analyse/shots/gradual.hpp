#pragma once

#include "analyse/shots/sketch.hpp"

namespace pinakes::analyse {

/// How clearly a picture lies halfway through a dissolve or a wipe between two others: above 0 if it does.
[[nodiscard]] float clarity_of(const Sketch& middle, const Sketch& first, const Sketch& second);

}  // namespace pinakes::analyse
