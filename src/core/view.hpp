#pragma once

#include <string>

#include "core/place.hpp"
#include "core/vector.hpp"

namespace pinakes {

/// How a picture, or one shot of a video, looks.
struct View {
  Place at;             ///< The shot's start and end; empty for a picture.
  Vector vector;        ///< From the `picture` model; empty when the `scenes` analyser did not run.
  std::string preview;  ///< A small JPEG; empty when the `shots` analyser did not run.
};

}  // namespace pinakes
