#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "core/view.hpp"

namespace pinakes::search {

/// An object or a scene, over all the frames of a shot.
struct Seen {
  FindingType type{};
  std::string label;      ///< With its synonyms.
  double confidence = 0;  ///< An object's highest, a scene's mean.
  double weight = 0;      ///< How much of the picture it accounts for, from 0 to 1.
  int count = 1;          ///< Of an object, leaving out those far in the background.

  /// The first synonym.
  [[nodiscard]] std::string name() const { return label.substr(0, label.find(',')); }
};

/// What one picture or shot shows.
struct Sight {
  Place at;
  std::vector<Seen> seen;  ///< The objects and then the scenes, each by weight.
  const View* view = nullptr;
};

/// In order of time.
[[nodiscard]] std::vector<Sight> sights_in(std::span<const Finding> findings, std::span<const View> views);

}  // namespace pinakes::search
