#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/roles.hpp"

namespace pinakes::models {

/// The characters that a reader knows, in the order of its outputs.
using Alphabet = std::vector<std::string>;

/// From the `character` note in an ONNX file, which has one to a line.
[[nodiscard]] Alphabet alphabet_from_lines(std::string_view lines);

/// From the `character_dict` list in the makers' `inference.yml`; empty where it has none.
[[nodiscard]] Alphabet alphabet_from_settings(std::string_view yaml);

/// The likeliest text, given for each step along a line the likelihood of a blank, of each character and of a space.
/// Nothing where it is all blank.
[[nodiscard]] std::optional<TextLine> spelled(std::span<const float> steps, const Alphabet& alphabet);

}  // namespace pinakes::models
