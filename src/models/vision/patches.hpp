#pragma once

// What ViT and SigLIP share: a picture cut into square patches, and labels chosen by their scores.

#include <span>
#include <string>
#include <vector>

#include "models/roles.hpp"
#include "models/runtime/layers.hpp"

namespace pinakes::models {

/// A row for each patch of `pixels`, which is a square picture, projected by the convolution named `projection`.
Value embed_patches(Layers& layers, const Value& pixels, const std::string& projection, int side, int patch);

/// The likeliest of `names`, given a logit for each.
[[nodiscard]] std::vector<Label> likeliest(std::vector<float> logits, std::span<const std::string> names);

/// Whether the model takes the example picture for a street sign or, where it has no such label, at least sees it as
/// nearer to a smaller copy than to a blank.
[[nodiscard]] bool sees_the_example(const PictureModel& model, std::span<const std::string> names);

}  // namespace pinakes::models
