#pragma once

#include "core/image.hpp"

namespace pinakes::analyse {

/// The part of a picture that lies between black bars, at its sides or above and below. All of it where it has none.
[[nodiscard]] Box within_bars(const Image& image);

}  // namespace pinakes::analyse
