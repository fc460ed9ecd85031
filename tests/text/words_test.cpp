#include <gmock/gmock.h>

#include "text/script.hpp"
#include "text/terms.hpp"

namespace pinakes::text {
namespace {

using ::testing::ElementsAre;

TEST(Script, ChineseChangesScriptAndTheRestStays) {
  EXPECT_EQ(simplified("黃昏的漁船, Café ＡＢ"), "黄昏的渔船, Café ＡＢ");
  EXPECT_EQ(traditional("黄昏的渔船, Café"), "黃昏的漁船, Café");
}

TEST(Script, FoldingGivesOneWidthCaseAndScript) {
  EXPECT_EQ(folded("ＩＭＧ１ Stra\u00ADße 漁\u200B船"), "img1 strasse 渔船");
}

TEST(Script, CodePointsComeBackWhole) {
  EXPECT_EQ(code_points("a船𠀀\xFF"), U"a船𠀀\uFFFD");
  EXPECT_EQ(utf8(U"a船𠀀"), "a船𠀀");
}

TEST(Terms, EnglishIsStemmedAndLosesItsAccents) {
  EXPECT_THAT(terms("Boats sailing, CAFÉS_2024.jpg"), ElementsAre("boat", "sail", "cafe", "2024", "jpg"));
}

TEST(Terms, ChineseIsCharactersAndPairsEvenAcrossAWrappedLine) {
  EXPECT_THAT(terms("天際\r\n線，船4K"), ElementsAre("天", "天际", "际", "际线", "线", "船", "4k"));
}

TEST(Terms, AQueryDropsEmptyWordsUnlessItHasNoOthers) {
  EXPECT_THAT(sought_terms("the dog's boat and the dogs"), ElementsAre("dog", "boat"));
  EXPECT_THAT(sought_terms("The Who"), ElementsAre("the", "who"));
}

}  // namespace
}  // namespace pinakes::text
