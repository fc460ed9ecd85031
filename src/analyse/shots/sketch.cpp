#include "analyse/shots/sketch.hpp"

#include <algorithm>
#include <cmath>

namespace pinakes::analyse {
namespace {

constexpr int block_width = 16;
constexpr int block_height = 9;
constexpr int darkest_picture = 6;
/// Detail is kept in quarters of a level.
constexpr int gain = 4;
/// The energy of what grain and compression leave in a flat block.
constexpr float noise = block_width * block_height * gain * gain * 0.25F;

struct Shift {
  int x = 0;
  int y = 0;
};

/// The picture within its black bars, less the line where they meet, which would look the same in every shot.
Box within_bars(const decode::Plane& luma) {
  int left = Sketch::width, right = 0, top = Sketch::height, bottom = 0;
  for (int y = 0; y < Sketch::height; ++y) {
    for (int x = 0; x < Sketch::width; ++x) {
      if (luma.pixels[y * Sketch::width + x] < darkest_picture) continue;
      left = std::min(left, x), right = std::max(right, x + 1), top = std::min(top, y), bottom = y + 1;
    }
  }
  // Anything so small is a title or a lamp in the dark.
  if (right - left < Sketch::width / 5 || bottom - top < Sketch::height / 5)
    return {0, 0, Sketch::width, Sketch::height};
  left += left > 0 ? 1 : 0;
  top += top > 0 ? 1 : 0;
  right -= right < Sketch::width ? 1 : 0;
  bottom -= bottom < Sketch::height ? 1 : 0;
  return {left, top, right - left, bottom - top};
}

}  // namespace

/// One block of a sketch.
struct Patch {
  const std::int16_t* start;

  Patch(const Sketch& sketch, Shift corner) : start{sketch.at(corner.x, corner.y)} {}

  float operator*(Patch other) const {
    int sum = 0;
    for (int y = 0; y < block_height; ++y) {
      const auto* mine = start + y * Sketch::row_step;
      const auto* theirs = other.start + y * Sketch::row_step;
      for (int x = 0; x < block_width; ++x) sum += mine[x] * theirs[x];
    }
    return static_cast<float>(sum);
  }
};

namespace {

constexpr auto blocks = [] {
  constexpr int across = Sketch::width / block_width;
  std::array<Shift, std::size_t{across} * (Sketch::height / block_height)> corners;
  for (int i = 0; i < std::ssize(corners); ++i) corners[i] = {i % across * block_width, i / across * block_height};
  return corners;
}();

Shift operator+(Shift one, Shift other) { return {one.x + other.x, one.y + other.y}; }

/// The shift of the whole picture that fits best.
Shift pan_between(const Sketch& one, const Sketch& other) {
  Shift best;
  float best_fit = 0;
  for (int y = -8; y <= 8; y += 2) {
    for (int x = -16; x <= 16; x += 2) {
      float fit = 0;
      for (const Shift corner : blocks) fit += Patch{one, corner} * Patch{other, corner + Shift{x, y}};
      if (fit > best_fit) best = {x, y}, best_fit = fit;
    }
  }
  return best;
}

struct Match {
  Patch patch;
  float correlation;
};

/// What is most like a block in the other picture, near a given corner.
Match best_match(Patch block, const Sketch& other, Shift corner) {
  constexpr int reach = 2;
  constexpr float good_enough = 0.95;
  const float energy = block * block;
  const auto match = [&](Shift shift) {
    const Patch there{other, corner + shift};
    return Match{there, (block * there + noise) / std::sqrt((energy + noise) * (there * there + noise))};
  };
  Match best = match({});
  for (int y = -reach; y <= reach && best.correlation < good_enough; ++y) {
    for (int x = -reach; x <= reach; ++x) best = std::ranges::max(best, match({x, y}), {}, &Match::correlation);
  }
  return best;
}

float unlikeness_after(Shift pan, const Sketch& one, const Sketch& other) {
  float sum = 0;
  float weights = 0;
  for (const Shift corner : blocks) {
    const Patch block{one, corner};
    const Patch opposite{other, corner};
    // A block that is flat in both pictures says little, and it may be a bar.
    const float energy = std::max(block * block, opposite * opposite);
    const float weight = energy > 0 ? (energy + noise) / (energy + 4 * noise) : 0;
    sum += weight * (1 - best_match(block, other, corner + pan).correlation);
    weights += weight;
  }
  return weights > 0 ? sum / weights : 0;
}

}  // namespace

Sketch::Sketch(const decode::Plane& luma) : luma_{luma.pixels} {
  const auto [left, top, across, down] = within_bars(luma);
  std::array<std::array<int, width + 1>, height + 1> sums{};
  for (int y = 0; y < down; ++y) {
    for (int x = 0, row = 0; x < across; ++x) {
      row += luma.pixels[(top + y) * width + left + x];
      sums[y + 1][x + 1] = sums[y][x + 1] + row;
    }
  }
  brightness_ = static_cast<float>(sums[down][across]) / static_cast<float>(across * down);
  constexpr int radius = 3;
  float strongest = 0;
  for (int y = 0; y < down; ++y) {
    const int above = std::max(y - radius, 0), below = std::min(y + radius + 1, down);
    for (int x = 0; x < across; ++x) {
      const int before = std::max(x - radius, 0), after = std::min(x + radius + 1, across);
      const int around = sums[below][after] - sums[below][before] - sums[above][after] + sums[above][before];
      const float mean = static_cast<float>(around) / static_cast<float>((below - above) * (after - before));
      const float detail = luma.pixels[(top + y) * width + left + x] - mean;
      detail_[(top + y + margin.height) * row_step + left + x + margin.width] =
          static_cast<std::int16_t>(detail * gain);
      strongest = std::max(strongest, std::abs(detail));
      contrast_ += std::abs(detail) / static_cast<float>(across * down);
    }
  }
  constexpr float faintest_feature = 8;
  blank_ = strongest < faintest_feature;
}

float unlikeness(const Sketch& one, const Sketch& other) {
  constexpr float alike = 0.2;
  const float in_place = unlikeness_after({}, one, other);
  return in_place < alike ? in_place : std::min(in_place, unlikeness_after(pan_between(one, other), one, other));
}

float area_changed(const Sketch& one, const Sketch& other) {
  const float noticed = 2 + (one.contrast_ + other.contrast_) / 4;
  float changed = 0;
  float lit = 1;
  for (std::size_t i = 0; i < one.luma_.size(); ++i) {
    changed += std::abs(one.luma_[i] - other.luma_[i]) > noticed ? 1 : 0;
    lit += std::max(one.luma_[i], other.luma_[i]) >= darkest_picture ? 1 : 0;
  }
  return changed / lit;
}

Sketch::Mix mix_of(const Sketch& middle, const Sketch& first, const Sketch& second, bool follow_movement) {
  // With d the step from the first to the second, and m the step from the first to the middle.
  float dd = 0, md = 0, mm = 0, local = 0, first_energy = 0, second_energy = 0, middle_energy = 0;
  for (const Shift corner : blocks) {
    const Patch c{middle, corner};
    const auto source = [&](const Sketch& end) {
      return follow_movement ? best_match(c, end, corner).patch : Patch{end, corner};
    };
    const Patch a = source(first), b = source(second);
    const float aa = a * a, ab = a * b, ac = a * c, bb = b * b, bc = b * c, cc = c * c;
    // So that one block of bold lettering does not outweigh the rest of the picture.
    const float weight = 1 / std::sqrt(aa + bb + cc + 10 * noise);
    const float block_dd = (aa - 2 * ab + bb) * weight, block_md = (bc - ac - ab + aa) * weight;
    const float block_mm = (cc - 2 * ac + aa) * weight;
    const float share = block_dd > 0 ? std::clamp(block_md / block_dd, 0.F, 1.F) : 0;
    local += block_mm - 2 * share * block_md + share * share * block_dd;
    dd += block_dd, md += block_md, mm += block_mm;
    first_energy += aa * weight, second_energy += bb * weight, middle_energy += cc * weight;
  }
  if (dd <= 0 || md <= 0 || md >= dd) return {};
  const float share = md / dd;
  const float lost = (1 - share) * first_energy + share * second_energy - middle_energy;
  return {share, (mm - share * md) / dd, local / dd, lost / (share * (1 - share) * dd)};
}

}  // namespace pinakes::analyse
