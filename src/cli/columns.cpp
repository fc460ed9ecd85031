#include "cli/columns.hpp"

#include <unicode/uchar.h>

#include <algorithm>

#include "core/printable.hpp"
#include "text/script.hpp"

namespace pinakes::cli {
namespace {

constexpr int gap = 3;

int cells_for(char32_t character) {
  const auto point = static_cast<UChar32>(character);
  if ((U_GET_GC_MASK(point) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const auto width = u_getIntPropertyValue(point, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

int width_of(std::string_view text) {
  int width = 0;
  for (const auto character : text::code_points(text)) width += cells_for(character);
  return width;
}

std::string clipped(std::string_view text, int width) {
  if (width_of(text) <= width) return std::string{text};
  std::u32string kept;
  for (const auto character : text::code_points(text)) {
    width -= cells_for(character);
    if (width < 1) break;
    kept += character;
  }
  return text::utf8(kept) + "…";
}

std::vector<std::string> aligned(std::vector<Cells> rows) {
  std::vector<int> widths;
  for (auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i] = printable(row[i])));
  }
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    auto& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] > 0) line += row[i] + std::string(widths[i] - width_of(row[i]) + gap, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

}  // namespace pinakes::cli
