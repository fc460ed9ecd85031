#include "models/ocr/regions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/boxes.hpp"

namespace pinakes::models {
namespace {

struct Extent {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();

  [[nodiscard]] float length() const { return high - low; }
};

Extent extent_along(std::span<const Point> points, Point direction) {
  Extent extent;
  for (const auto point : points) {
    const float reach = point.x * direction.x + point.y * direction.y;
    extent = {std::min(extent.low, reach), std::max(extent.high, reach)};
  }
  return extent;
}

Point turned(Point direction) { return {-direction.y, direction.x}; }

std::vector<Point> convex_hull(std::vector<Point> points) {
  std::ranges::sort(points, {}, [](Point point) { return std::pair{point.x, point.y}; });
  const auto bends = [](Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x); };
  std::vector<Point> hull;
  for (int side = 0; side < 2; ++side) {
    const auto first = hull.size();
    for (const auto point : points) {
      while (hull.size() >= first + 2 && !bends(hull[hull.size() - 2], hull.back(), point)) hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// The smallest rectangle has a side along one of the hull's. Of its four directions, this is the most rightward.
Point tightest_direction(std::span<const Point> hull) {
  Point best{1, 0};
  float least = std::numeric_limits<float>::max();
  for (std::size_t i = 0; i < hull.size(); ++i) {
    const Point from = hull[i];
    const Point to = hull[(i + 1) % hull.size()];
    const Point along{(to.x - from.x) / distance(from, to), (to.y - from.y) / distance(from, to)};
    if (const float area = extent_along(hull, along).length() * extent_along(hull, turned(along)).length();
        area < least) {
      least = area;
      best = along;
    }
  }
  while (best.x < std::abs(best.y)) best = turned(best);
  return best;
}

Point centre(const TextRegion& region) { return {(region[0].x + region[2].x) / 2, (region[0].y + region[2].y) / 2}; }

}  // namespace

float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

float thickness(const TextRegion& region) {
  return std::min(distance(region[0], region[1]), distance(region[0], region[3]));
}

bool is_part_of(const TextRegion& part, const TextRegion& line) {
  const auto within = [&, middle = centre(part)](Point corner) {
    const Point direction{corner.x - line[0].x, corner.y - line[0].y};
    const auto [low, high] = extent_along(line, direction);
    const float reach = middle.x * direction.x + middle.y * direction.y;
    return low <= reach && reach <= high;
  };
  return within(line[1]) && within(line[3]) && 3 * thickness(part) >= thickness(line);
}

Box bounds(const TextRegion& region, Size within) {
  const auto across = extent_along(region, {1, 0});
  const auto down = extent_along(region, {0, 1});
  const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
  return intersection({whole(across.low), whole(down.low), whole(across.length()), whole(down.length())},
                      all_of(within));
}

TextRegion corners(Box box) {
  const auto at = [](int x, int y) { return Point{static_cast<float>(x), static_cast<float>(y)}; };
  return {at(box.x, box.y), at(box.x + box.width, box.y), at(box.x + box.width, box.y + box.height),
          at(box.x, box.y + box.height)};
}

TextRegion placed(TextRegion region, Size size, Box part) {
  for (auto& [x, y] : region) {
    x = part.x + x * part.width / size.width;
    y = part.y + y * part.height / size.height;
  }
  return region;
}

TextRegion slice(const TextRegion& region, float from, float to) {
  const auto along = [](Point a, Point b, float share) {
    return Point{std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
  };
  return {along(region[0], region[3], from), along(region[1], region[2], from), along(region[1], region[2], to),
          along(region[0], region[3], to)};
}

TextRegion rectangle_around(std::vector<Point> points, float (*margin)(float, float)) {
  const auto hull = convex_hull(std::move(points));
  const Point right = tightest_direction(hull);
  const Point down = turned(right);
  const auto across = extent_along(hull, right);
  const auto along = extent_along(hull, down);
  const float more = margin(across.length(), along.length());
  const auto at = [&](float u, float v) { return Point{u * right.x + v * down.x, u * right.y + v * down.y}; };
  return {at(across.low - more, along.low - more), at(across.high + more, along.low - more),
          at(across.high + more, along.high + more), at(across.low - more, along.high + more)};
}

std::vector<std::size_t> reading_order(std::span<const TextRegion> regions) {
  std::vector<std::size_t> order(regions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return centre(regions[i]).y; });
  for (auto row = order.begin(); row != order.end();) {
    const auto& first = regions[*row];
    const auto next = std::find_if(row + 1, order.end(), [&](std::size_t i) {
      return centre(regions[i]).y - centre(first).y > std::min(thickness(regions[i]), thickness(first)) / 2;
    });
    std::ranges::stable_sort(row, next, {}, [&](std::size_t i) { return centre(regions[i]).x; });
    row = next;
  }
  return order;
}

std::vector<TextRegion> in_reading_order(std::span<const TextRegion> regions) {
  std::vector<TextRegion> ordered;
  for (const auto i : reading_order(regions)) ordered.push_back(regions[i]);
  return ordered;
}

}  // namespace pinakes::models
