#include "analyse/studio.hpp"
#include "core/files.hpp"

namespace pinakes::analyse {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAreArray;
using enum Analyser;

class Footage : public Studio {
 protected:
  /// Three shots, with a red, a green and a blue corner.
  std::filesystem::path three_shots(Seconds first, Seconds second, Seconds third) const {
    const auto shot = [](const char* name, Seconds length, const char* colour) {
      return std::format("{0},drawbox=0:0:8:8:{1}:fill[{1}];", photo(name, "160x90", length), colour);
    };
    return make("shots.mp4", shot("chelsea.png", first, "red") + shot("rocket.jpg", second, "green") +
                                 shot("camera.png", third, "blue") + "[red][green][blue]concat=3");
  }
};

TEST_F(Footage, EachShotHasThreeSamplesAndAViewAndAStillOneIsLookedAtOnce) {
  const auto kept = analysed(three_shots(2, 0.4, 3), {shots, scenes});

  EXPECT_THAT(kept.of(FindingType::shot),
              ElementsAre(Shows("", {0, 2}, 0), Shows("", {2, 2.4}, 0), Shows("", {2.4, 5.4}, 0)));
  std::vector<std::string> labels;
  for (const auto& scene : kept.of(FindingType::scene)) labels.push_back(*scene.text);
  EXPECT_THAT(labels, ElementsAre("red", "red", "red", "green", "green", "green", "blue", "blue", "blue"));
  EXPECT_EQ(models.looks, 3);
  ASSERT_THAT(kept.views, SizeIs(3));
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(kept.views[i].at, kept.of(FindingType::shot)[i].at);
    EXPECT_NEAR(kept.views[i].vector.at(i), 1, 0.02);
    EXPECT_TRUE(kept.views[i].preview.starts_with("\xFF\xD8"));
  }
}

TEST_F(Footage, ASlowPanReusesOneLookAndMovesItsBoxes) {
  const auto film =
      make("pan.mp4", photo("chelsea.png", "400x180", 3) + ",drawbox=200:80:20:20:yellow:fill,crop=320:180:16*t:0");
  const auto balls = analysed(film, {scenes, objects}).of(FindingType::object);

  EXPECT_EQ(models.looks, 1);
  ASSERT_THAT(balls, SizeIs(3));
  for (const auto& ball : balls) EXPECT_NEAR(ball.at.box->x, 200 - 16 * *ball.at.start, 4);
}

TEST_F(Footage, SomethingSmallThatEntersALongStillShotIsSeen) {
  const auto film = make(
      "still.mp4", photo("rocket.jpg", "320x180", 40) + ",drawbox=60:80:30:30:yellow:fill:enable='between(t,25,28)'");
  const auto kept = analysed(film, {scenes, objects});

  EXPECT_THAT(kept.of(FindingType::object), Contains(Shows("ball", {26.5, 26.5}, 1.5)));
  EXPECT_EQ(models.looks, 2);
}

TEST_F(Footage, AShotThatNeverStopsChangingCostsUnderSevenLooksInTenSeconds) {
  const auto film = make("fast.mp4", photo("coffee.png", "3200x180", 24) + ",crop=320:180:110*t:0");
  const auto kept = analysed(film, {shots, scenes});

  EXPECT_THAT(kept.of(FindingType::shot), SizeIs(1));
  EXPECT_GE(models.looks, 12);
  EXPECT_LE(models.looks, 0.7 * 24);
}

TEST_F(Footage, AnObjectThatOnlyOneOfSeveralLooksHalfSeesIsDropped) {
  const auto film = make("glint.mp4", photo("gravel.png", "900x180", 3) + ",crop=320:180:150*t:0," +
                                          "drawbox=60:80:20:20:yellow:fill:enable='between(t,1.1,1.9)'");
  EXPECT_THAT(analysed(film, {objects}).findings, SizeIs(1));
  models.ball_confidence = 0.85F;
  EXPECT_THAT(analysed(film, {objects}).findings, IsEmpty());
}

TEST_F(Footage, ARetryGivesOnlyWhatFailedAtTheSameShots) {
  const auto film = three_shots(1, 1, 1);
  models.picture_missing = true;
  const auto first = analysed(film, {shots, scenes, objects});
  models.picture_missing = false;
  const auto second = analysed(film, {scenes});

  EXPECT_THAT(first.outcome.failures, ElementsAre(Key(scenes)));
  EXPECT_EQ(second.findings, second.of(FindingType::scene));
  ASSERT_THAT(second.views, SizeIs(3));
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(second.views[i].at, first.views.at(i).at);
    EXPECT_THAT(first.views[i].vector, IsEmpty());
    EXPECT_THAT(second.views[i].preview, IsEmpty());
  }
}

TEST_F(Footage, StoppedAndCarriedOnItGivesTheSameShotsAndNothingTwice) {
  write_file(scratch / "inside.srt",
             "1\n00:00:02,000 --> 00:00:03,000\nEarly\n\n2\n00:01:02,000 --> 00:01:03,000\nLate\n");
  write_file(sidecars.emplace_back(scratch / "film.srt"), "1\n00:00:05,000 --> 00:00:06,000\nBeside\n");
  const auto film = make("film.mkv", std::format("movie={}", three_shots(13, 55, 9).string()),
                         std::format("-i {} -map 0:s", (scratch / "inside.srt").string()));
  const auto whole = analysed(film, {shots, scenes, subtitles});
  const auto pieced = analysed_in_fits(film, {shots, scenes, subtitles});

  EXPECT_GE(stops, 4);
  EXPECT_THAT(whole.of(FindingType::speech), SizeIs(3));
  EXPECT_THAT(pieced.of(FindingType::speech), UnorderedElementsAreArray(whole.of(FindingType::speech)));
  EXPECT_EQ(pieced.of(FindingType::shot), whole.of(FindingType::shot));
  ASSERT_THAT(pieced.views, SizeIs(3));
  EXPECT_NEAR(dot(pieced.views[1].vector, whole.views.at(1).vector), 1, 1e-3);
  Seconds last = -1;
  for (const auto& scene : pieced.of(FindingType::scene)) {
    EXPECT_THAT(*scene.at.start - last, ::testing::AllOf(::testing::Gt(0), ::testing::Lt(9)));
    last = *scene.at.start;
  }
}

TEST_F(Footage, AFilmCutShortGivesWhatItHasAndSaysSo) {
  const auto bytes = read_file(make("whole.mkv", "testsrc2=160x90:d=8"));
  write_file(scratch / "half.mkv", bytes.substr(0, bytes.size() / 2));
  const auto kept = analysed(scratch / "half.mkv", {shots});

  EXPECT_THAT(kept.findings, ElementsAre(Shows("", {0, 4}, 0.6)));
  EXPECT_THAT(kept.outcome.warnings, ElementsAre(HasSubstr("truncated")));
}

TEST_F(Footage, ALongSilenceIsCarriedOnAndNeedsNoSpeechModel) {
  const auto kept = analysed_in_fits(make("silence.mka", "anullsrc=d=40", "-c:a flac"), {speech});
  EXPECT_EQ(stops, 2);
  EXPECT_THAT(kept.findings, IsEmpty());
  EXPECT_THAT(kept.outcome.failures, IsEmpty());
}

TEST_F(Footage, FramesThatStayForLongAreAllAccountedFor) {
  const auto kept = analysed(make("slow.mkv", "color=red:160x90:r=1/20:d=60"), {shots, scenes});
  EXPECT_THAT(kept.of(FindingType::shot), ElementsAre(Shows("", {0, 60}, 0)));
  EXPECT_THAT(kept.of(FindingType::scene), SizeIs(3));
}

}  // namespace
}  // namespace pinakes::analyse
