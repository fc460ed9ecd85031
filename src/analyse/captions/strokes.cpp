#include "analyse/captions/strokes.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/boxes.hpp"

namespace pinakes::analyse {
namespace {

using Rise = std::int8_t;

constexpr std::size_t glimpses_kept = 10;
constexpr int cell = 8;
constexpr int least_rise = 18;
/// In three cells by two, which hold a character or two, of rising and of falling edges alike.
constexpr int least_crowd = 12;
constexpr float most_wariness = 6;
constexpr float wariness_kept = 0.97F;

/// How many new rising and falling edges each cell holds.
struct Census {
  int columns = 0;
  std::vector<int> rising;
  std::vector<int> falling;

  struct Crowd {
    int edges = 0;
    Box box;
  };

  /// The new edges in a pair of rows, counting only those that crowd.
  [[nodiscard]] Crowd crowd_in(int row) const {
    Crowd crowd;
    for (int column = 0; column + 2 < columns; ++column) {
      const auto window = [&, first = row * columns + column](const std::vector<int>& counts) {
        const auto three = [&](int at) { return counts[at] + counts[at + 1] + counts[at + 2]; };
        return three(first) + three(first + columns);
      };
      const int pairs = std::min(window(rising), window(falling));
      if (pairs < least_crowd) continue;
      const Box box{column * cell, row * cell, 3 * cell, 2 * cell};
      crowd = {crowd.edges + pairs, crowd.edges == 0 ? box : around(crowd.box, box)};
    }
    return crowd;
  }
};

int cells_in(int pixels) { return (pixels + cell - 1) / cell; }

}  // namespace

void Strokes::see(Seconds time, const decode::Plane& luma) {
  const auto count = luma.pixels.size();
  size_ = luma.size;
  known_.resize(count);
  still_.resize(count);
  wariness_.resize(cells_in(size_.height));
  for (float& wariness : wariness_) wariness *= wariness_kept;

  Edges edges{time, std::vector<Rise>(count)};
  for (std::size_t row = 0; row < count; row += size_.width) {
    const auto* from = &luma.pixels[row];
    auto* to = &edges.rises[row];
    for (int x = 1; x + 1 < luma.size.width; ++x) to[x] = static_cast<Rise>((from[x + 1] - from[x - 1]) / 2);
  }
  glimpses_.push_front(std::move(edges));
  if (glimpses_.size() > glimpses_kept) glimpses_.pop_back();
  if (settled()) find_still();
  follow_known();
}

void Strokes::find_still() {
  const Rise* now = glimpses_[0].rises.data();
  const Rise* before = glimpses_[1].rises.data();
  const Rise* earlier = glimpses_[2].rises.data();
  Rise* still = still_.data();
  for (std::size_t i = 0, count = still_.size(); i < count; ++i) {
    const int swing = std::max({now[i], before[i], earlier[i]}) - std::min({now[i], before[i], earlier[i]});
    still[i] = 3 * swing <= std::abs(now[i]) ? now[i] : Rise{0};
  }
}

/// An edge stays known while it creeps by a pixel a glimpse, so a slow pan brings nothing new.
void Strokes::follow_known() {
  const auto before = known_;
  const int width = size_.width;
  const Rise* now = glimpses_[0].rises.data();
  const Rise* was = before.data();
  Rise* known = known_.data();
  for (int i = width, end = static_cast<int>(known_.size()) - width; i < end; ++i) {
    const Rise high = std::max({Rise{0}, was[i], was[i - 1], was[i + 1], was[i - width], was[i + width]});
    const Rise low = std::min({Rise{0}, was[i], was[i - 1], was[i + 1], was[i - width], was[i + width]});
    known[i] = std::min(std::max(now[i], low), high);
  }
}

std::vector<Box> Strokes::fresh_bands() const {
  const int rows = cells_in(size_.height);
  Census census{cells_in(size_.width), {}, {}};
  census.rising = census.falling = std::vector<int>(1UL * rows * census.columns);
  for (int y = 0, i = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x, ++i) {
      if (std::abs(still_[i]) < least_rise || std::abs(still_[i]) < 2 * std::abs(known_[i])) continue;
      ++(still_[i] > 0 ? census.rising : census.falling)[y / cell * census.columns + x / cell];
    }
  }
  std::vector<Box> bands;
  for (int row = 0; row + 1 < rows; ++row) {
    const auto crowd = census.crowd_in(row);
    if (crowd.edges < 3 * least_crowd * (1 + 2 * wariness_[row])) continue;
    const Box band = intersection(crowd.box, all_of(size_));
    if (!bands.empty() && meet(grown(bands.back(), 3 * cell), band)) {
      bands.back() = around(bands.back(), band);
    } else {
      bands.push_back(band);
    }
  }
  return bands;
}

void Strokes::searched(Box part) {
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int i = y * size_.width + part.x, end = i + part.width; i < end; ++i) {
      if (still_[i] != 0) known_[i] = still_[i];
    }
  }
}

void Strokes::grow_wary(Box part) {
  for (int row = part.y / cell; row < cells_in(part.y + part.height); ++row) {
    wariness_[row] = std::min(most_wariness, wariness_[row] + 1);
  }
}

void Strokes::forget(Box part) {
  for (int y = part.y; y < part.y + part.height; ++y) {
    std::fill_n(&known_[y * size_.width + part.x], part.width, 0);
    wariness_[y / cell] = 0;
  }
}

}  // namespace pinakes::analyse
