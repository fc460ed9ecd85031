#include "analyse/video/likeness.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/boxes.hpp"

namespace pinakes::analyse {
namespace {

using decode::Plane;

constexpr Box whole{0, 0, sketch_size.width, sketch_size.height};
constexpr int block = 8;

struct Shift {
  int x = 0;
  int y = 0;
};

/// The part of the later frame that the earlier one covers after a shift.
Box covered(Shift shift) { return intersection(whole, {shift.x, shift.y, whole.width, whole.height}); }

/// The mean difference over a part of `to`, which the shifted `from` must cover.
double mismatch(const Plane& from, const Plane& to, Box part, Shift shift) {
  int sum = 0;
  for (int y = part.y; y < part.y + part.height; ++y) {
    const auto* before = &from.pixels[(y - shift.y) * whole.width + part.x - shift.x];
    const auto* after = &to.pixels[y * whole.width + part.x];
    for (int x = 0; x < part.width; ++x) sum += std::abs(before[x] - after[x]);
  }
  return sum / area(part);
}

Plane zoomed(const Plane& plane, double zoom) {
  const auto source = [&](int at, int length) {
    return std::clamp(static_cast<int>((at + 0.5 - length / 2.0) / zoom + length / 2.0), 0, length - 1);
  };
  Plane result = plane;
  for (int y = 0; y < whole.height; ++y) {
    for (int x = 0; x < whole.width; ++x) {
      result.pixels[y * whole.width + x] = plane.pixels[source(y, whole.height) * whole.width + source(x, whole.width)];
    }
  }
  return result;
}

/// Whether a block shows what no place near it showed. Things that only stir, such as leaves or a face, do not.
bool shows_something_new(const Plane& from, const Plane& to, Box part, Shift pan) {
  constexpr int stir = 4;
  constexpr double noticeable = 12;
  for (int y = pan.y - stir; y <= pan.y + stir; ++y) {
    for (int x = pan.x - stir; x <= pan.x + stir; ++x) {
      const Box seen = intersection(part, covered({x, y}));
      if (2 * area(seen) >= area(part) && mismatch(from, to, seen, {x, y}) < noticeable) return false;
    }
  }
  return true;
}

double changed_share(const Plane& from, const Plane& to, Shift pan) {
  double changed = 0;
  for (int y = 0; y < whole.height; y += block) {
    for (int x = 0; x < whole.width; x += block) {
      const Box part = intersection({x, y, block, block}, covered(pan));
      if (area(part) > 0 && shows_something_new(from, to, part, pan)) changed += area(part);
    }
  }
  // What a pan brings into view is at the edge, and is mostly more of the same.
  return (changed + (area(whole) - area(covered(pan))) / 2) / area(whole);
}

}  // namespace

Box Change::moved(Box box, Size frame) const {
  const auto place = [&](int at, int length, double pan) {
    return static_cast<int>(std::lround((at - length / 2.0) * zoom + length * (0.5 + pan)));
  };
  const Size size = scaled(size_of(box), zoom);
  return intersection({place(box.x, frame.width, right), place(box.y, frame.height, down), size.width, size.height},
                      all_of(frame));
}

Change change_between(const Plane& from, const Plane& to) {
  constexpr Shift farthest{16, 8};
  Shift pan;
  double zoom = 1;
  // A move must explain the difference clearly better than none, or noise would shift the boxes.
  double least = 0.9 * mismatch(from, to, whole, {});
  for (const double tried : {1.0, 1.04, 0.96, 1.08, 0.92}) {
    const auto plane = zoomed(from, tried);
    const Shift centre = pan;
    const Shift reach = tried == 1 ? farthest : Shift{3, 3};
    for (int y = centre.y - reach.y; y <= centre.y + reach.y; ++y) {
      for (int x = centre.x - reach.x; x <= centre.x + reach.x; ++x) {
        const double cost = mismatch(plane, to, covered({x, y}), {x, y}) + 0.02 * (std::abs(x) + std::abs(y));
        if (cost >= least) continue;
        least = cost;
        pan = {x, y};
        zoom = tried;
      }
    }
  }
  return {changed_share(zoomed(from, zoom), to, pan), 1.0 * pan.x / whole.width, 1.0 * pan.y / whole.height, zoom};
}

double difference(const Plane& a, const Plane& b) {
  int sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) sum += std::abs(a.pixels[i] - b.pixels[i]);
  return sum / area(all_of(a.size));
}

double contrast(const Plane& plane) {
  Plane flat = plane;
  std::ranges::fill(flat.pixels, std::accumulate(plane.pixels.begin(), plane.pixels.end(), 0UL) / plane.pixels.size());
  return difference(plane, flat);
}

}  // namespace pinakes::analyse
