#include <gmock/gmock.h>

#include <algorithm>

#include "core/boxes.hpp"
#include "models/families.hpp"
#include "models/vision/pixels.hpp"
#include "support/hub_model.hpp"

namespace pinakes::models {
namespace {

/// The example's stop sign, at `left` in a wider sky.
Image sign_at(int left, int width) {
  const auto sign = example_picture();
  Image wide{{width, sign.size.height}, {}};
  for (int y = 0; y < sign.size.height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int from = y * sign.size.width + std::clamp(x - left, 0, sign.size.width - 1);
      wide.pixels.append_range(std::span{sign.pixels}.subspan(3 * from, 3));
    }
  }
  return wide;
}

TEST(Detector, PutsItsBoxAroundTheObjectInTheGivenPicturesPixels) {
  const auto found = load_objects(*testing::hub_model("facebook/detr-resnet-50"))->detect(sign_at(300, 600));

  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].label.name, "stop sign");
  const Box sign{338, 22, 180, 180};
  EXPECT_GT(area(intersection(found[0].box, sign)), 0.8 * area(around(found[0].box, sign)));
}

TEST(Detector, SeesNothingInABlankOfAnyShape) {
  const auto model = load_objects(*testing::hub_model("facebook/detr-resnet-50"));
  for (const Size size : {Size{1, 1}, Size{3000, 2}}) {
    EXPECT_THAT(model->detect({size, std::vector<std::uint8_t>(3UL * size.width * size.height, 200)}),
                ::testing::IsEmpty());
  }
}

TEST(Classifier, NamesTheSceneAndKnowsNoDescriptions) {
  const auto model = load_picture(*testing::hub_model("google/vit-base-patch16-224"));
  const auto sight = model->see(sign_at(40, 330));

  EXPECT_THAT(sight.labels, Contains(::testing::Field(&Label::name, "street sign")));
  EXPECT_TRUE(std::ranges::is_sorted(sight.labels, std::greater{}, &Label::confidence));
  EXPECT_GT(dot(sight.vector, model->see(example_picture()).vector), 0.8);
  EXPECT_EQ(model->imagine("a stop sign"), std::nullopt);
}

}  // namespace
}  // namespace pinakes::models
