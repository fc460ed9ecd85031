#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pinakes::text {

/// A text file's bytes as UTF-8, without a byte-order mark, whatever encoding they were saved in. Nothing for bytes
/// that are not text.
[[nodiscard]] std::optional<std::string> decoded(std::string_view bytes);

}  // namespace pinakes::text
