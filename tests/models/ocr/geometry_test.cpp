#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "models/ocr/alphabet.hpp"
#include "models/ocr/blots.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::models {
namespace {

using ::testing::ElementsAre;

TEST(TextRegions, TheRectangleAroundAnySlantedLineIsThatLine) {
  std::mt19937 random{7};
  const auto between = [&](float low, float high) { return std::uniform_real_distribution{low, high}(random); };
  for (int round = 0; round < 200; ++round) {
    const float angle = between(-0.7F, 0.7F);
    const float width = between(40, 300);
    const float height = between(8, 30);
    const auto at = [&](float u, float v) {
      return Point{400 + u * std::cos(angle) - v * std::sin(angle), 400 + u * std::sin(angle) + v * std::cos(angle)};
    };
    const TextRegion line{at(0, 0), at(width, 0), at(width, height), at(0, height)};
    std::vector<Point> points{line.begin(), line.end()};
    for (int i = 0; i < 20; ++i) points.push_back(at(between(1, width - 1), between(1, height - 1)));

    const auto found = rectangle_around(points, [](float, float) { return 0.0F; });
    for (std::size_t i = 0; i < 4; ++i) ASSERT_LT(distance(found[i], line[i]), 0.1F) << round;
  }
}

TEST(TextRegions, AreReadByRowsThoughARowIsNotQuiteLevel) {
  const std::vector regions{corners({10, 52, 80, 20}), corners({120, 8, 80, 20}), corners({10, 12, 80, 20}),
                            corners({120, 49, 80, 20})};
  EXPECT_THAT(reading_order(regions), ElementsAre(2, 1, 0, 3));
}

TEST(Blots, EachPatchGrowsBackIntoItsLine) {
  const Size size{100, 60};
  std::vector<float> map(6000);
  for (int y = 10; y < 20; ++y) std::fill_n(&map[y * 100 + 20], 60, 0.9F);
  map.back() = 0.5F;

  const auto blots = blots_in(map, size, 0.2F);
  ASSERT_EQ(blots.size(), 2);
  EXPECT_EQ(bounds(blots[0].region, size), (Box{14, 4, 72, 22}));
  EXPECT_NEAR(blots[0].score, 0.9, 1e-4);
}

TEST(Alphabet, IsReadFromTheMakersSettingsHoweverQuoted) {
  EXPECT_THAT(alphabet_from_settings("Global:\r\n  shape:\r\n  - 3\r\nPostProcess:\r\n  character_dict:\r\n  - '!'\n"
                                     "  - ''''\n  - '\"'\n  - \\\n  - '-'\n  - 中\n  - \u3000\n  - \"\\U0001F600\"\n"
                                     "  name: CTCLabelDecode\n  other:\n  - x\n"),
              ElementsAre("!", "'", "\"", "\\", "-", "中", "\u3000", "😀"));
}

TEST(Alphabet, RepeatsCollapseUnlessABlankPartsThem) {
  std::vector<float> steps;
  for (const int best : {3, 1, 1, 0, 1, 3, 3, 2, 3}) {
    for (int i = 0; i < 4; ++i) steps.push_back(i == best ? 0.7F : 0.1F);
  }
  const auto line = spelled(steps, {"a", "中"}).value();
  EXPECT_EQ(line.text, "aa 中");
  EXPECT_FLOAT_EQ(line.confidence, 0.7F);
  EXPECT_FALSE(spelled(std::vector{1.0F, 0.0F, 0.0F, 0.0F}, {"a", "中"}));
}

}  // namespace
}  // namespace pinakes::models
