#include "analyse/captions/transcript.hpp"
#include "analyse/studio.hpp"

namespace pinakes::analyse {
namespace {

using ::testing::ElementsAre;

class BurntInText : public Studio {
 protected:
  std::vector<Finding> captions_in(const std::string& graph) {
    return analysed(make("film.mp4", graph), {Analyser::screen_text}).findings;
  }
};

TEST_F(BurntInText, EachSubtitleIsReadOnceWithItsSpanEvenIfBriefOrNearlyTheSame) {
  EXPECT_THAT(captions_in(photo("chelsea.png", "640x360", 7) + caption("The ferry leaves at dusk", {0.5, 2.5}) +
                          caption("Hurry", {2.5, 3}) + caption("We sail from pier 41 today", {3.5, 4.5}) +
                          caption("We sail from pier 47 today", {4.5, 5.5}) + caption("Hurry", {6, 7})),
              ElementsAre(Shows("The ferry leaves at dusk", {0.5, 2.5}), Shows("Hurry", {2.5, 3}),
                          Shows("We sail from pier 41 today", {3.5, 4.5}),
                          Shows("We sail from pier 47 today", {4.5, 5.5}), Shows("Hurry", {6, 7})));
  EXPECT_EQ(models.lines_read, 5);
}

TEST_F(BurntInText, TwoLinesAreOneCaptionAcrossACutAndOverAMovingPicture) {
  EXPECT_THAT(
      captions_in(photo("coffee.png", "900x360", 2) + ",crop=640:360:90*t:0[a];" + photo("gravel.png", "640x360", 3) +
                  "[b];[a][b]concat" + caption("The ferry leaves at dusk", {1, 4}, 280) +
                  caption("and returns at dawn", {1, 4}, 310)),
      ElementsAre(Shows("The ferry leaves at dusk and returns at dawn", {1, 4})));
}

TEST_F(BurntInText, ATitleThatFadesInAndOutIsOneCaption) {
  EXPECT_THAT(captions_in(photo("coffee.png", "900x360", 7) + ",crop=640:360:30*t:0" +
                          caption("A Harbour Story", {1, 6}, 150, ":fontsize=48:alpha='min(min(t-1,6-t)/1.5,1)'")),
              ElementsAre(Shows("A Harbour Story", {1.5, 5.5}, 0.8)));
}

TEST_F(BurntInText, ASignInAPanningShotIsReadThoughItNeverStandsStill) {
  const auto found =
      captions_in(photo("rocket.jpg", "900x360", 4) + caption("Launch site", {0, 9}, 60) + ",crop=640:360:50*t:0");
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].text, "Launch site");
}

TEST_F(BurntInText, ACaptionOnScreenWhenTheWorkStopsIsStillGivenOnce) {
  const auto film = make("film.mp4", "color=gray:640x360:r=10:d=36" + caption("Harbour News", {2, 34}, 20) +
                                         caption("Just before", {13, 14.5}) + caption("Right across", {14.5, 17}));
  EXPECT_THAT(
      analysed_in_fits(film, {Analyser::screen_text}).findings,
      ElementsAre(Shows("Just before", {13, 14.5}), Shows("Right across", {14.5, 17}), Shows("Harbour News", {2, 34})));
  EXPECT_EQ(stops, 2);
}

constexpr Box row{100, 300, 400, 30};

TEST(Transcript, ADoubtfulMisreadingJoinsTheSureReading) {
  Transcript transcript{{}};
  transcript.add({"黄昏时分的外滩", 0.99F, row, {1, 2}}, {});
  transcript.add({"黄昏时分的外难", 0.9F, row, {2, 3}}, {});
  EXPECT_THAT(transcript.take(10), ElementsAre(Shows("黄昏时分的外滩", {1, 3}, 0)));
}

TEST(Transcript, ALineThatGrowsIsOneButALineThatFollowsIsAnother) {
  Transcript transcript{{}};
  const int start = transcript.add({"The ferry", 0.99F, row, {1, 2}}, {});
  transcript.add({"The ferry leaves", 0.99F, row, {2, 3}}, {start});
  transcript.add({"ferry", 0.99F, row, {3, 4}}, {});
  EXPECT_THAT(transcript.take(10), ElementsAre(Shows("The ferry leaves", {1, 3}, 0), Shows("ferry", {3, 4}, 0)));
}

}  // namespace
}  // namespace pinakes::analyse
