#include "analyse/shots.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>

namespace pinakes::analyse {
namespace {

using namespace ::testing;

/// The brightness at a point of the thumbnail, in a frame with a number.
using Film = std::function<double(double x, double y, int frame)>;
constexpr double rate = 25;

/// A landscape of random hills and ripples, past which the camera moves by some pixels a frame.
Film scene(unsigned seed, double speed = 0.05) {
  std::mt19937 random{seed};
  std::vector<double> heights(4096);
  for (double& height : heights) height = static_cast<double>(random() % 201) / 100 - 1;
  return [heights, speed](double x, double y, int frame) {
    const auto hills = [&](double size) {
      const double across = (x + frame * speed) / size;
      const double down = y / size;
      const double* at = &heights[(static_cast<int>(across) * 41 + static_cast<int>(down)) % 4000];
      const auto between = [](double one, double other, double place) {
        return one + (other - one) * (place - std::floor(place));
      };
      return between(between(at[0], at[41], across), between(at[1], at[42], across), down);
    };
    return 120 + 60 * hills(11) + 35 * hills(3);
  };
}

const Film black = [](double, double, int) { return 0; };

/// One film, dissolving over some frames into another; with no frames it is a cut.
Film then(const Film& first, int start, int frames, const Film& second) {
  return [=](double x, double y, int frame) {
    if (frame < start) return first(x, y, frame);
    if (frame >= start + frames) return second(x, y, frame);
    return std::lerp(first(x, y, frame), second(x, y, frame), (frame - start + 1.0) / (frames + 1));
  };
}

/// The frames at which new shots start. It also checks that none is reported after its time was called decided.
std::vector<int> starts_in(const Film& film, int frames, ShotDetector& detector) {
  std::mt19937 grain{1};
  std::vector<int> starts;
  const auto note = [&](Seconds decided, const std::vector<Seconds>& found) {
    for (const Seconds start : found) {
      EXPECT_GE(start, decided);
      starts.push_back(static_cast<int>(std::lround(start * rate)));
    }
  };
  const auto [width, height] = ShotDetector::thumbnail;
  for (int frame = 0; frame < frames; ++frame) {
    decode::Plane luma{ShotDetector::thumbnail};
    for (int i = 0; i < width * height; ++i) {
      const int row = i / width;
      const double level = film(i % width, row, frame) + static_cast<double>(grain() % 3);
      luma.pixels.push_back(static_cast<std::uint8_t>(std::clamp(level, 0.0, 255.0)));
    }
    const Seconds decided = detector.decided_until();
    note(decided, detector.see(frame / rate, luma));
    EXPECT_GE(detector.decided_until(), frame / rate - 2.5);
  }
  const Seconds decided = detector.decided_until();
  note(decided, detector.finish());
  return starts;
}

std::vector<int> starts_in(const Film& film, int frames) {
  ShotDetector detector{0};
  return starts_in(film, frames, detector);
}

auto Within(int first, int last) { return AllOf(Ge(first), Le(last)); }

TEST(Shots, StartAtCutsEvenAFewFramesApart) {
  const auto film = then(then(then(scene(1), 20, 0, scene(2)), 23, 0, scene(3)), 98, 0, scene(4));

  EXPECT_THAT(starts_in(film, 100), ElementsAre(20, 23, 98));
}

TEST(Shots, StartOnceInADissolveOfAnyLength) {
  for (const int frames : {1, 4, 12, 25, 50}) {
    const auto film = then(scene(frames), 30, frames, scene(frames + 100));

    EXPECT_THAT(starts_in(film, frames + 60), ElementsAre(Within(30, 30 + frames))) << frames;
  }
}

TEST(Shots, AreNotToBeLookedAtInADissolve) {
  ShotDetector detector{0};
  starts_in(then(scene(1), 30, 20, scene(2)), 90, detector);

  EXPECT_TRUE(detector.in_transition(40 / rate));
  EXPECT_FALSE(detector.in_transition(20 / rate));
  EXPECT_FALSE(detector.in_transition(60 / rate));
}

TEST(Shots, StartOnceInAWipe) {
  const Film wipe = [one = scene(1), other = scene(2)](double x, double y, int frame) {
    return (x < (frame - 30) * 4 ? other : one)(x, y, frame);
  };
  EXPECT_THAT(starts_in(wipe, 80), ElementsAre(Within(30, 46)));
}

TEST(Shots, StartOnceInAFadeThroughBlackButNotInOneAtEitherEnd) {
  const auto film = then(then(then(then(black, 3, 20, scene(1)), 50, 15, black), 70, 15, scene(2)), 110, 20, black);

  EXPECT_THAT(starts_in(film, 135), ElementsAre(Within(50, 85)));
}

TEST(Shots, GoOnThroughFlashesChangesOfLightAndTitles) {
  const Film film = [plain = scene(1), letters = scene(2, 0)](double x, double y, int frame) {
    const double level = plain(x, y, frame);
    if (frame == 10 || frame == 11) return 255.0;
    if (frame >= 25 && frame < 28) return level * 2 + 40;
    const bool lettered = y > 12 && y < 22 && x > 10 && x < 54 && letters(x * 3, y * 3, 0) > 120;
    const double lit = level * (1 - 0.6 * std::clamp((frame - 40) / 15.0, 0.0, 1.0));
    return lettered ? std::lerp(lit, 255, std::clamp((frame - 90) / 15.0, 0.0, 1.0)) : lit;
  };
  EXPECT_THAT(starts_in(film, 130), IsEmpty());
}

TEST(Shots, GoOnThroughAFastPanWhoseFramesAreRepeated) {
  for (const int repeats : {1, 3}) {
    const Film film = [pan = scene(1, 4), repeats](double x, double y, int frame) {
      return pan(x, y, std::clamp(frame / repeats * repeats, 20, 50));
    };
    EXPECT_THAT(starts_in(film, 70), IsEmpty()) << repeats;
  }
}

TEST(Shots, GoOnWhileAnUprightPhotoSlidesOverBlack) {
  const Film film = [photo = scene(1, 0)](double x, double y, int frame) {
    const double across = x - 22 + frame * 0.04;
    return (170 + photo(across + 30, y, 0) / 8) * std::clamp(std::min(across + 1, 24 - across), 0.0, 1.0);
  };
  EXPECT_THAT(starts_in(film, 120), IsEmpty());
}

TEST(Shots, AreFoundInRandomFilmsThatAreFaintAndLetterboxed) {
  std::mt19937 random{5};
  for (int trial = 0; trial < 8; ++trial) {
    const int cut = 10 + static_cast<int>(random() % 15);
    const int frames = 5 + static_cast<int>(random() % 25);
    const auto any_scene = [&] { return scene(random(), 0.01 * (trial + 1)); };
    const auto first = any_scene();
    const auto opening = then(first, cut, 0, any_scene());
    const Film film = [full = then(opening, 60, frames, any_scene())](double x, double y, int frame) {
      return y < 5 || y > 30 ? 0 : 80 + full(x, y, frame) * 0.35;
    };
    EXPECT_THAT(starts_in(film, 110), ElementsAre(cut, Within(60, 60 + frames))) << trial;
  }
}

}  // namespace
}  // namespace pinakes::analyse
