#pragma once

#include <map>
#include <string>

#include "index/log.hpp"

namespace pinakes::index {

/// Items on their way into a segment, by id.
using Draft = std::map<std::string, Listing>;

/// A segment's file.
[[nodiscard]] std::string segment_of(const Draft& draft);

}  // namespace pinakes::index
