#pragma once

#include <span>

#include "search/moments.hpp"
#include "search/search.hpp"

namespace pinakes::search {

/// Whether the index finds the evidence by any of the terms.
[[nodiscard]] bool matches(const Evidence& evidence, std::span<const std::string> terms);

/// A moment as it is shown: what matched the query's terms, or else what its meaning came from.
[[nodiscard]] Match explained(const Moment& moment, std::span<const std::string> terms);

/// A line about an entry: its main labels, or the sentence that has the most of the terms.
[[nodiscard]] std::string excerpt(const Entry& entry, std::span<const std::string> terms);

}  // namespace pinakes::search
