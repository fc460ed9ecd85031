#include "search/small_library.hpp"

namespace pinakes::search {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

class Entries : public SmallLibrary {
 protected:
  std::vector<Entry> of(const std::vector<Finding>& findings, const std::vector<View>& views = {}) {
    return entries_of(findings, views, text_model, pool, Lane::light);
  }

  static auto at(const Place& place) { return Field(&Entry::at, place); }
};

TEST_F(Entries, AFilmHasOneForItselfForEachShotAndForEachThingSaidOrShown) {
  const auto entries = of({shot(0, 4), shot(4, 9), object("boat", 1), object("dog", 4), object("dog", 9),
                           said("The tide was already turning by then.", 2, 6), on_screen("Day one", during(3, 5))},
                          {{during(0, 4), {1, 0}}, {during(4, 9), {0, 1}}});

  ASSERT_THAT(entries, ElementsAre(at({}), at(during(0, 4)), at(during(4, 9)), at(during(3, 5)), at(during(2, 6))));
  EXPECT_TRUE(entries[0].whole);
  EXPECT_FLOAT_EQ(entries[0].look.at(0), std::sqrt(0.5F));
  EXPECT_EQ(entries[1].evidence[0].text, "boat");
  EXPECT_EQ(entries[2].evidence[0].text, "dog");
  EXPECT_THAT(entries[2].look, ElementsAre(0, 1));
}

TEST_F(Entries, PiecesOfASentenceJoinUntilItEndsOrAPauseComes) {
  const auto entries =
      of({said("We left the harbour", 0, 2), said("long before it was light.", 2, 4), said("Yes.", 4, 5),
          said("It was bitterly cold out on the deck.", 5, 7), said("Then", 7, 8), said("land.", 20, 21)});
  EXPECT_THAT(entries, ElementsAre(at({}), at(during(0, 4)), at(during(4, 7)), at(during(7, 8)), at(during(20, 21))));
}

TEST_F(Entries, LinesOnOneScreenAreReadTogether) {
  const auto entries =
      of({on_screen("渔", {.box = Box{10, 10, 20, 20}}), on_screen("港", {.box = Box{5, 40, 20, 20}})});
  ASSERT_THAT(entries, ElementsAre(at({.box = Box{5, 10, 25, 50}})));
  EXPECT_EQ(entries[0].evidence[0].text, "渔\n港");
}

TEST_F(Entries, AnObjectIsCountedInOneFrameAndNotInTheBackground) {
  const auto entries =
      of({shot(0, 4), object("dog", 1), object("dog", 1), object("dog", 1, 10), object("dog", 2), object("dog", 2)});
  EXPECT_THAT(entries.at(0).evidence.at(0).aliases, HasSubstr("two"));
}

TEST_F(Entries, NoTextIsEmbeddedTwiceAndLabelsAreRememberedAcrossFiles) {
  const auto film = [](int shots) {
    std::vector<Finding> findings;
    for (int i = 0; i < shots; ++i) {
      findings.append_range(
          std::vector{shot(i, i + 1), object("boat", i), scene("dock", 0.5, i), on_screen("LIVE", during(i, i + 1))});
    }
    return findings;
  };
  std::ignore = of(film(1));
  word_bag.calls = 0;
  EXPECT_EQ(of(film(300)).size(), 601);
  EXPECT_EQ(word_bag.calls, 3);  // To know the model, the caption, and "LIVE".
}

TEST_F(Entries, WhatOneModelSaidIsNotTakenForAnothers) {
  const auto before = of({object("boat")}).at(0).meaning;
  const WordBag other{1};
  text_model = &other;
  const auto after = of({object("boat")}).at(0).meaning;
  EXPECT_LT(dot(before, after), 0.25);
}

TEST(Tags, TheyAreWhatIsSureAndTheLongestSeenComesFirst) {
  const std::vector findings{shot(0, 2),           shot(2, 20),
                             object("person", 1),  object("kite", 1, 100, 0.75),
                             object("boat", 3),    scene("dock, dockage", 0.6, 3),
                             scene("pier", 0.1, 3)};
  EXPECT_THAT(tags_of(findings), ElementsAre("boat", "dock", "person"));
}

}  // namespace
}  // namespace pinakes::search
