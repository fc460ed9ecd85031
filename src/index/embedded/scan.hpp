#pragma once

// What a `Snapshot` promises, by an exhaustive scan. No result depends on how the items are split into parts.

#include "index/embedded/segment.hpp"

namespace pinakes::index::scan {

[[nodiscard]] bool holds(std::span<const Part> parts, Space space);
[[nodiscard]] std::vector<Candidate> candidates(std::span<const Part> parts, const Request& request);
[[nodiscard]] std::vector<Candidate> latest(std::span<const Part> parts, const Filter& filter, std::size_t most);

}  // namespace pinakes::index::scan
