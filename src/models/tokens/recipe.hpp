#pragma once

#include "models/source.hpp"
#include "models/tokens/vocabulary.hpp"

namespace pinakes::models {

/// Reads a model's `tokenizer.json`, or an older BERT's `vocab.txt`. Throws `Fault::bad_input` for another kind.
[[nodiscard]] TokenRecipe read_token_recipe(const Source& source);

}  // namespace pinakes::models
