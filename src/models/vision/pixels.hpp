#pragma once

#include <array>
#include <vector>

#include "core/image.hpp"
#include "models/source.hpp"

namespace pinakes::models {

/// Turns pictures into the numbers that a model was trained on, as its `preprocessor_config.json` says.
class Pixels {
 public:
  /// What a family does where that file is silent.
  struct Defaults {
    std::vector<float> mean;
    std::vector<float> deviation;
  };

  Pixels(const Source& source, const Defaults& defaults);

  /// The picture stretched to `size`, as rows of points of three channels.
  [[nodiscard]] std::vector<float> of(const Image& image, Size size) const;

 private:
  std::array<std::array<float, 256>, 3> levels_{};
};

/// A stop sign against the sky, for a model to prove itself on.
[[nodiscard]] Image example_picture();

}  // namespace pinakes::models
