#include "analyse/bars.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace pinakes::analyse {
namespace {

constexpr int blackest_lit = 24;

/// The first line and the number of lines that are not bars, given the lit pixels in each line of `length`.
std::pair<int, int> between_bars(const std::vector<int>& lit, int length) {
  const auto has_light = [&](int count) { return count > length / 100; };
  const int lines = static_cast<int>(lit.size());
  const int first = static_cast<int>(std::ranges::find_if(lit, has_light) - lit.begin());
  const int end = static_cast<int>(lit.rend() - std::find_if(lit.rbegin(), lit.rend(), has_light));
  // A bar ends in a straight edge. The night sky around a moon or a title does not.
  constexpr int blur = 3;
  if (4 * (end - first) < lines || end - first <= blur) return {0, lines};
  const bool straight = 3 * std::max(lit[first + blur], lit[end - 1 - blur]) > length;
  return straight ? std::pair{first, end - first} : std::pair{0, lines};
}

}  // namespace

Box within_bars(const Image& image) {
  const auto [width, height] = image.size;
  std::vector<int> columns(width);
  std::vector<int> rows(height);
  const auto* pixel = image.pixels.data();
  for (int& row : rows) {
    for (int& column : columns) {
      const int lit = std::max({pixel[0], pixel[1], pixel[2]}) >= blackest_lit ? 1 : 0;
      row += lit;
      column += lit;
      pixel += 3;
    }
  }
  const auto [x, inner_width] = between_bars(columns, height);
  const auto [y, inner_height] = between_bars(rows, width);
  return {x, y, inner_width, inner_height};
}

}  // namespace pinakes::analyse
