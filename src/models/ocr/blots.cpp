#include "models/ocr/blots.hpp"

#include <algorithm>

#include "models/ocr/regions.hpp"

namespace pinakes::models {
namespace {

/// The finder was taught lines shrunk in proportion to their area over their perimeter. This undoes that.
float shrinkage(float width, float height) { return 1.4F * width * height / (2 * (width + height)); }

/// Takes the patch around a pixel out of `unclaimed`, a run of a row at a time.
Blot claim(std::span<const float> map, std::vector<char>& unclaimed, Size size, int seed) {
  std::vector<Point> outline;
  std::vector<int> seeds{seed};
  float sum = 0;
  int count = 0;
  while (!seeds.empty()) {
    const int y = seeds.back() / size.width;
    int left = seeds.back() % size.width;
    seeds.pop_back();
    auto* const row = &unclaimed[y * size.width];
    if (row[left] == 0) continue;
    while (left > 0 && row[left - 1] != 0) --left;
    int right = left;
    for (; right < size.width && row[right] != 0; ++right, ++count) {
      row[right] = 0;
      sum += map[y * size.width + right];
    }
    outline.append_range(corners({left, y, right - left, 1}));
    for (const int next : {y - 1, y + 1}) {
      if (next < 0 || next >= size.height) continue;
      for (int x = std::max(0, left - 1); x <= std::min(right, size.width - 1); ++x) {
        if (unclaimed[next * size.width + x] != 0) seeds.push_back(next * size.width + x);
      }
    }
  }
  return {rectangle_around(std::move(outline), shrinkage), sum / count};
}

}  // namespace

std::vector<Blot> blots_in(std::span<const float> map, Size size, float floor) {
  std::vector<char> unclaimed(map.size());
  std::ranges::transform(map, unclaimed.begin(), [&](float likelihood) { return likelihood > floor; });
  std::vector<Blot> blots;
  for (int i = 0; i < size.width * size.height; ++i) {
    if (unclaimed[i] != 0) blots.push_back(claim(map, unclaimed, size, i));
  }
  return blots;
}

}  // namespace pinakes::models
