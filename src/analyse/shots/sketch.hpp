#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "analyse/shots.hpp"

namespace pinakes::analyse {

/// A frame's edges and texture, at thumbnail size and without its overall brightness.
class Sketch {
 public:
  static constexpr int width = ShotDetector::thumbnail.width;
  static constexpr int height = ShotDetector::thumbnail.height;

  explicit Sketch(const decode::Plane& luma);

  /// Whether there is nothing to see, as at the bottom of a fade or the height of a flash.
  [[nodiscard]] bool blank() const { return blank_; }

  [[nodiscard]] float brightness() const { return brightness_; }

  /// From 0, where all of one picture can be found in the other however it moved or was lit, to about 0.7 for
  /// unrelated ones.
  friend float unlikeness(const Sketch& one, const Sketch& other);

  /// The share of the picture, within any bars, whose brightness differs.
  friend float area_changed(const Sketch& one, const Sketch& other);

  /// How well a picture is explained as a mix of two others.
  struct Mix {
    float share = 0;         ///< Of the second, from 0 to 1.
    float misfit = 1;        ///< What the mix leaves unexplained, against the difference between the two.
    float local_misfit = 1;  ///< The same where each part of the picture has its own share, as in a wipe.
    /// A mix has less contrast than its parts, even if they move: 1 is the loss of a true mix, and 0 is none.
    float softening = 0;
  };
  /// Following movement gives a truer fit, at many times the cost.
  friend Mix mix_of(const Sketch& middle, const Sketch& first, const Sketch& second, bool follow_movement);

 private:
  /// Of zeros, on every side, so that a block may be looked for beyond the edge.
  static constexpr Size margin{20, 10};
  static constexpr int row_step = width + 2 * margin.width;

  [[nodiscard]] const std::int16_t* at(int x, int y) const {
    return &detail_[(y + margin.height) * row_step + x + margin.width];
  }

  std::array<std::int16_t, std::size_t{row_step} * (height + 2 * margin.height)> detail_{};
  std::vector<std::uint8_t> luma_;
  float brightness_ = 0;
  float contrast_ = 0;  ///< The mean strength of the detail, in levels.
  bool blank_;

  friend struct Patch;
};

}  // namespace pinakes::analyse
