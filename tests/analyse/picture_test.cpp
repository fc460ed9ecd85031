#include "decode/picture.hpp"

#include "analyse/bars.hpp"
#include "analyse/studio.hpp"
#include "core/files.hpp"

namespace pinakes::analyse {
namespace {

using ::testing::ElementsAre;
using ::testing::Key;
using enum Analyser;

class Pictures : public Studio {
 protected:
  std::filesystem::path poster() const {
    return make("poster.png", "color=red:800x600,drawbox=100:100:50:50:yellow:fill" + caption("Pier 42", {0, 1}) +
                                  ",scale=3200:2400:flags=neighbor");
  }
};

TEST_F(Pictures, BoxesAreInTheFullSizePicture) {
  const auto file = poster();
  const auto kept = analysed(file, analysers_for(decode::probe(file).value(), {}));

  ASSERT_EQ(kept.findings.size(), 3);
  const Box ball = *kept.of(FindingType::object).at(0).at.box;
  EXPECT_NEAR(ball.x, 400, 6);
  EXPECT_NEAR(ball.y + ball.height, 600, 6);
  const auto line = kept.of(FindingType::screen_text).at(0);
  EXPECT_EQ(line.text, "Pier 42");
  EXPECT_NEAR(line.at.box->x + line.at.box->width / 2.0, 1600, 20);
  EXPECT_THAT(kept.of(FindingType::scene), ElementsAre(Finding{FindingType::scene, scenes, {}, "red", 0.877}));
  ASSERT_EQ(kept.views.size(), 1);
  EXPECT_NEAR(kept.views[0].vector.at(0), 1, 0.01);
  write_file(scratch / "preview.jpg", kept.views[0].preview);
  EXPECT_EQ(decode::read_picture(scratch / "preview.jpg", 2000).full_size, (Size{480, 360}));
}

TEST_F(Pictures, TheModelsAreShownWhatLiesBetweenBlackBarsAndBoxesStillFitTheWhole) {
  const auto file = make("boxed.png", "color=red:400x300,drawbox=100:100:50:50:yellow:fill,pad=800:400:250:50");
  const auto kept = analysed(file, {scenes, objects});

  const Box ball = *kept.of(FindingType::object).at(0).at.box;
  EXPECT_NEAR(ball.x, 350, 2);
  EXPECT_NEAR(ball.y, 150, 2);
  EXPECT_EQ(within_bars(decode::read_picture(file, 800).image), (Box{250, 50, 400, 300}));
}

TEST_F(Pictures, TheNightAroundSomethingBrightIsNotABar) {
  const auto moon = make("moon.png", "color=black:400x300,geq='255*lt(hypot(X-200,Y-150),100)':128:128");
  EXPECT_EQ(within_bars(decode::read_picture(moon, 400).image), (Box{0, 0, 400, 300}));
  EXPECT_EQ(within_bars({{2, 1}, std::vector<std::uint8_t>(6)}), (Box{0, 0, 2, 1}));
}

TEST_F(Pictures, AJpegCutShortGivesWhatItHasAndSaysSo) {
  const auto file = make("cut.jpg", "testsrc2=640x480");
  resize_file(file, file_size(file) * 3 / 4);
  const auto kept = analysed(file, {shots});

  EXPECT_EQ(kept.views.size(), 1);
  EXPECT_EQ(kept.outcome.warnings.size(), 1);
}

TEST_F(Pictures, AModelThatFailsToLoadOrToRunFailsOnlyItsAnalyser) {
  models.picture_missing = models.objects_break = true;
  auto kept = analysed(poster(), {shots, scenes, objects, screen_text});

  ASSERT_THAT(kept.outcome.failures, ElementsAre(Key(scenes), Key(objects)));
  EXPECT_EQ(kept.outcome.failures.at(scenes).fault(), Fault::passing);
  EXPECT_STREQ(kept.outcome.failures.at(objects).what(), "out of memory");
  EXPECT_EQ(kept.findings.at(0).text, "Pier 42");

  run(scratch / "poster.png", {shots, scenes, objects, screen_text}, kept);
  EXPECT_EQ(kept.findings.size(), 1) << "the last bookmark gives nothing again";
  EXPECT_STREQ(kept.outcome.failures.at(scenes).what(), "the hub is down");
}

TEST(Analysers, GoByWhatAFileHolds) {
  using decode::Format;
  EXPECT_THAT(analysers_for({Kind::audio, Format::recording, {}, {}, true}, {"a.srt"}), ElementsAre(speech, subtitles));
  EXPECT_THAT(analysers_for({Kind::video, Format::recording}, {}), ElementsAre(shots, scenes, objects, screen_text));
  EXPECT_THAT(analysers_for({Kind::document, Format::pdf}, {}), ElementsAre(text));
}

}  // namespace
}  // namespace pinakes::analyse
