#pragma once

#include <span>
#include <vector>

#include "core/finding.hpp"
#include "models/roles.hpp"

namespace pinakes::analyse {

/// Joins words, timed in the file, into `speech` findings. Chinese gets its own punctuation and the wanted script.
[[nodiscard]] std::vector<Finding> sentences_of(std::span<const models::Word> words, bool traditional);

}  // namespace pinakes::analyse
