#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pinakes::text {

/// What a text is indexed by, in order and with repeats: folded words without accents, English ones as their stems,
/// and Chinese as each character and each pair of neighbours. An index must be made again when this changes.
[[nodiscard]] std::vector<std::string> terms(std::string_view text);

/// The terms that a query asks for, each once. Words such as "the" and 的 are left out, unless there are no others.
[[nodiscard]] std::vector<std::string> sought_terms(std::string_view query);

}  // namespace pinakes::text
