#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/entry.hpp"
#include "core/pool.hpp"
#include "core/view.hpp"
#include "models/roles.hpp"

namespace pinakes::search {

/// What a search can land on in one file. The model runs on the pool; without a model, entries have no `meaning` and
/// are found by their words and looks.
[[nodiscard]] std::vector<Entry> entries_of(std::span<const Finding> findings, std::span<const View> views,
                                            const models::TextModel* model, Pool& pool, Lane lane);

/// The objects and scenes that a file surely shows, the most prominent first.
[[nodiscard]] std::vector<std::string> tags_of(std::span<const Finding> findings);

}  // namespace pinakes::search
