#include "search/small_library.hpp"

namespace pinakes::search {
namespace {

using Search = SmallLibrary;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

TEST_F(Search, AnEverydayWordInEitherLanguageFindsALabel) {
  add("1.jpg", {scene("Norfolk terrier", 0.8)});
  add("2.jpg", {object("boat"), scene("stove", 0.5)});
  for (const auto* words : {"dogs", "小狗"}) EXPECT_THAT(items({words}), ElementsAre("1.jpg")) << words;
  for (const auto* words : {"ship", "輪船", "厨房"}) EXPECT_THAT(items({words}), ElementsAre("2.jpg")) << words;

  EXPECT_EQ(find("船").at(0).text, "boat, stove");
  EXPECT_THAT(find("船").at(0).why, ElementsAre(FindingType::object));
}

TEST_F(Search, WhatFillsAPictureComesBeforeWhatIsInItsCorner) {
  add("corner.jpg", {object("bus", {}, 400), object("cat", {}, 40)});
  add("portrait.jpg", {object("bus", {}, 40), object("cat", {}, 400)});
  EXPECT_THAT(items({"cat"}), ElementsAre("portrait.jpg", "corner.jpg"));
}

TEST_F(Search, SensesThatAgreeGiveOneMoment) {
  add("film.mp4", {shot(0, 5), shot(5, 10), object("boat", 1), object("car", 6), said("The boat", 1, 3),
                   on_screen("A boat", during(2, 4))});
  add("sign.jpg", {object("boat"), on_screen("boat", {.box = Box{0, 0, 9, 9}})});
  const auto matches = find("boat");
  ASSERT_THAT(matches, SizeIs(2));
  const auto& film = matches[matches[0].item == "film.mp4" ? 0 : 1];
  EXPECT_THAT(film.why, UnorderedElementsAre(FindingType::object, FindingType::speech, FindingType::screen_text));
  EXPECT_LE(film.at.end.value(), 5);
}

TEST_F(Search, ARunOfLikeShotsIsOneMomentButAFairNeighbourStaysApart) {
  add("film.mp4", {shot(0, 3), shot(3, 6), shot(6, 9), shot(9, 12), shot(12, 15), object("boat", 1), object("boat", 4),
                   object("boat", 7), object("bus", 10, 400), object("boat", 10, 40), object("car", 13)});
  EXPECT_THAT(places("boat"), ElementsAre(during(0, 9), during(9, 12)));
}

TEST_F(Search, NeighboursThatShowDifferentThingsStayApartHoweverTheyScore) {
  text_model = nullptr;
  add("film.mp4", {shot(0, 3), shot(3, 6), scene("beagle", 0.9, 1), scene("pug", 0.9, 4)});
  EXPECT_THAT(places("dog"), ElementsAre(during(0, 3), during(3, 6)));
}

TEST_F(Search, ALogoDoesNotSwallowWhatIsSaidUnderIt) {
  add("talk.mp4",
      {on_screen("Harbour", during(0, 600)), said("the old harbour", 100, 103), said("harbour dues", 400, 403)});
  EXPECT_THAT(places("harbour"), UnorderedElementsAre(during(0, 600), during(100, 103), during(400, 403)));
}

TEST_F(Search, APassageIsShownByTheSentenceThatMatched) {
  std::string filler;
  for (int i = 0; i < 20; ++i) filler += "Nothing happens here. ";
  add("plan.txt", {passage("Rates are due."), passage(filler + "The skyline\nis limited. 天际\n线。" + filler, 100)});
  const auto matches = find("skyline");
  ASSERT_THAT(matches, SizeIs(1));
  EXPECT_EQ(matches[0].at.offset, 100);
  EXPECT_THAT(matches[0].text, StartsWith("…The skyline is limited. 天际线。"));
  EXPECT_LT(matches[0].text.size(), 250);
  EXPECT_THAT(matches[0].why, ElementsAre(FindingType::text));
}

TEST_F(Search, ANameFindsTheWholeFileEvenAnEmptyOne) {
  add("Regatta_2024.mp4", {shot(0, 3), shot(3, 6), object("boat", 1), object("car", 4)});
  add("silence.wav", {});
  const auto matches = find("regatta");
  ASSERT_THAT(matches, SizeIs(1));
  EXPECT_EQ(matches[0].at, Place{});
  EXPECT_TRUE(matches[0].by_name);
  EXPECT_THAT(matches[0].why, IsEmpty());
  EXPECT_THAT(items({"silence"}), ElementsAre("silence.wav"));
  EXPECT_THAT(places("regatta boat"), ElementsAre(during(0, 3)));
}

TEST_F(Search, AFilterAppliesBeforeTheLimitAndAloneListsWhatPasses) {
  for (int i = 0; i < 150; ++i) add(std::to_string(i), {object("boat")});
  add("rare", {object("bus", {}, 400), object("boat", {}, 40)});
  EXPECT_THAT(items({.words = "boat", .filter = {.tags = {"bus"}}, .limit = 1}), ElementsAre("rare"));
  EXPECT_THAT(items({.filter = {.tags = {"bus"}}}), ElementsAre("rare"));
  EXPECT_THAT(items({.words = "boat", .limit = 120}), SizeIs(120));
  EXPECT_THAT(find(" "), IsEmpty());
}

TEST_F(Search, APictureFindsItsLikesAndWordsLoadNoPictureModelThatCannotRead) {
  add("1", {}, {{{}, {1, 0, 0}}});
  add("2", {}, {{{}, {0.8, 0.6, 0}}});
  add("3", {}, {{{}, {0, 0, 1}}});
  EXPECT_THAT(find("red"), IsEmpty());
  EXPECT_EQ(picture_loads, 0);

  EXPECT_THAT(items({.like = Image{{1, 1}, {255, 0, 0}}}), ElementsAre("1", "2"));
  EXPECT_THAT(items({.words = "red", .pictures_know_words = true}), ElementsAre("1", "2"));
  EXPECT_THAT(items({.words = "green", .pictures_know_words = true}), IsEmpty());
}

TEST_F(Search, WordsStillFindWhenTheTextModelCannotBeHad) {
  add("a.txt", {passage("The ferry leaves at nine.")});
  text_model = nullptr;
  add("b.txt", {passage("No ferry on Sundays.")});
  EXPECT_THAT(items({"ferries"}), UnorderedElementsAre("a.txt", "b.txt"));
}

TEST_F(Search, AWeakMatchNeedsAWordAndNotJustACharacter) {
  text_model = nullptr;
  add("1", {passage("ferry 渡")});
  add("2", {passage("tram 电")});
  const auto matches = find("ferry timetable winter");
  ASSERT_THAT(matches, SizeIs(1));
  EXPECT_LT(matches[0].score, 0.25);
  EXPECT_THAT(find("渡 鼎 簋"), IsEmpty());
}

TEST_F(Search, AnEndlessQueryIsRefused) { EXPECT_THROW(find(Query{std::string(10'001, 'a')}), Error); }

}  // namespace
}  // namespace pinakes::search
