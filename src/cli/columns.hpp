#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pinakes::cli {

/// In a terminal's cells, where a Chinese character takes two.
[[nodiscard]] int width_of(std::string_view text);

/// At most so wide, ending in `…` where something was cut.
[[nodiscard]] std::string clipped(std::string_view text, int width);

using Cells = std::vector<std::string>;

/// The rows as printable lines with their columns aligned. A column that is empty in every row takes no room.
[[nodiscard]] std::vector<std::string> aligned(std::vector<Cells> rows);

}  // namespace pinakes::cli
