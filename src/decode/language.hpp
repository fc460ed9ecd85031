#pragma once

#include <optional>
#include <string>

namespace pinakes::decode {

/// The two-letter code for a language as tracks and file names give it: `eng`, `chi`, `zh-Hans`, `chs` and so on.
[[nodiscard]] std::optional<std::string> language_code(const std::string& label);

}  // namespace pinakes::decode
