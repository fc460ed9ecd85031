#pragma once

#include <string>
#include <vector>

namespace pinakes::models {

/// The scenes that a model with no labels of its own chooses among.
[[nodiscard]] std::vector<std::string> scene_names();

}  // namespace pinakes::models
