#include "analyse/captions/imprint.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/boxes.hpp"

namespace pinakes::analyse {
namespace {

constexpr double faintest_kept = 0.4;
constexpr int fewest_strokes = 12;

bool remains(int stroke, int rise, double strength) { return rise * stroke >= strength * stroke * stroke; }

}  // namespace

/// Calls `visit(index in the box, index in the glimpse)`.
template <class Visit>
void Imprint::each_pixel(Box part, Visit visit) const {
  part = intersection(part, box_);
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x; x < part.x + part.width; ++x) {
      visit((y - box_.y) * box_.width + x - box_.x, y * row_length_ + x);
    }
  }
}

Imprint::Imprint(const Strokes& strokes, Box box) : box_{box}, row_length_{strokes.size().width} {
  const auto& now = strokes.glimpses().front().rises;
  std::vector<int> heights{0};
  each_pixel(box_, [&](int, int i) { heights.push_back(std::abs(now[i])); });
  const auto high = heights.begin() + std::ssize(heights) * 19 / 20;
  std::ranges::nth_element(heights, high);
  least_rise_ = std::max(6, *high / 2);

  int strong = 0;
  int standing = 0;
  each_pixel(box_, [&](int, int i) {
    const bool stroke = std::abs(strokes.still()[i]) >= least_rise_;
    strong += std::abs(now[i]) >= least_rise_ ? 1 : 0;
    standing += stroke ? 1 : 0;
    strokes_.push_back(stroke ? now[i] : std::int8_t{0});
    edges_.push_back(now[i]);
  });
  still_ = standing >= fewest_strokes && 2 * standing >= strong;
}

double Imprint::kept(const Edges& edges, Box part, double strength) const {
  int all = 0;
  int left = 0;
  each_pixel(part, [&](int own, int i) {
    if (strokes_[own] == 0) return;
    ++all;
    left += remains(strokes_[own], edges.rises[i], strength) ? 1 : 0;
  });
  return all < fewest_strokes ? 0 : 1.0 * left / all;
}

bool Imprint::holds(const Strokes& strokes, bool well_read) const {
  const auto& now = strokes.glimpses().front();
  if (kept(now, box_, faintest_kept) < 0.7) return false;
  // A line that is still fading in will be easier to read.
  if (!well_read && kept(now, box_, 1.25) > 0.5) return false;
  // A change of one character hardly shows in a long line, so each piece of about that size is judged alone.
  const bool level = box_.width >= box_.height;
  const int step = std::max(3, std::min(box_.width, box_.height) / 4);
  for (int at = 0; at < std::max(box_.width, box_.height); at += step) {
    int all = 0;
    int lost = 0;
    int gained = 0;
    each_pixel(level ? Box{box_.x + at, box_.y, 2 * step, box_.height} : Box{box_.x, box_.y + at, box_.width, 2 * step},
               [&](int own, int i) {
                 const auto rise = strokes.still()[i];
                 all += strokes_[own] != 0 ? 1 : 0;
                 lost += strokes_[own] != 0 && !remains(strokes_[own], now.rises[i], faintest_kept) ? 1 : 0;
                 gained += 2 * std::abs(rise) >= 3 * least_rise_ && !remains(rise, edges_[own], faintest_kept) ? 1 : 0;
               });
    // Pieces with few strokes lie between or beside the characters, where what changes is the picture behind.
    const int usual = 2 * step * std::min(box_.width, box_.height) / 8;
    if (lost + gained >= std::max({8.0, 0.4 * all, 0.4 * usual})) return false;
  }
  return true;
}

Seconds Imprint::shown_since(const Strokes& strokes) const {
  Seconds since = strokes.glimpses().front().time;
  for (const auto& edges : strokes.glimpses()) {
    if (kept(edges, box_, faintest_kept) < 0.8) break;
    since = edges.time;
  }
  return since;
}

bool Imprint::lingers_in(const Strokes& strokes, Box part) const {
  return kept(strokes.glimpses().front(), part, 0.15) >= 0.7;
}

}  // namespace pinakes::analyse
