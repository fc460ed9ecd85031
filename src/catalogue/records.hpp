#pragma once

#include "catalogue/items.hpp"
#include "core/record.hpp"
#include "store/blobs.hpp"

namespace pinakes::catalogue {

/// Without findings and previews.
[[nodiscard]] Record brief_record(store::Sql& sql, const Item& item);
[[nodiscard]] Record full_record(store::Sql& sql, const store::Blobs& blobs, const Item& item);

}  // namespace pinakes::catalogue
