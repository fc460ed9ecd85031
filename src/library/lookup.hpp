#pragma once

#include <functional>

#include "catalogue/items.hpp"

namespace pinakes::library {

/// Visits the item at a path, or all those under it, in the order of their paths. `visit` runs outside any transaction.
void for_items_at(store::Database& database, const std::filesystem::path& path,
                  const std::function<void(const std::vector<catalogue::Item>&)>& visit);

}  // namespace pinakes::library
