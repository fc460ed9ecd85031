#pragma once

#include <string>

#include "models/runtime/layers.hpp"

namespace pinakes::models {

/// The last features of a ResNet in timm's naming, a point for each 32 pixels of the input. `backbone` is "resnet50"
/// or "resnet101".
Value resnet_features(Layers& layers, const Value& pixels, const std::string& prefix, const std::string& backbone);

}  // namespace pinakes::models
