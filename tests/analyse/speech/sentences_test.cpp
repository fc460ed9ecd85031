#include "analyse/speech/sentences.hpp"

#include <gmock/gmock.h>

namespace pinakes::analyse {
namespace {

using ::testing::ElementsAre;

/// Half a second for each word. "|" is a pause of a second.
std::vector<models::Word> spoken(const std::string& language, const std::vector<std::string>& texts) {
  std::vector<models::Word> words;
  for (Seconds time = 0; const auto& text : texts) {
    if (text != "|") words.push_back({text, {time, time + 0.5}, 0, 0.9F, language});
    time += text == "|" ? 1 : 0.5;
  }
  return words;
}

std::vector<std::string> lines(const std::vector<models::Word>& words, bool traditional = false) {
  std::vector<std::string> texts;
  for (const auto& sentence : sentences_of(words, traditional)) texts.push_back(*sentence.text);
  return texts;
}

TEST(SpokenSentences, EndAtAStopOrALongPauseButNotAtATitle) {
  const auto words = spoken("en", {" Ask", " Mr.", " Hale.", " Now", "|", " please"});
  EXPECT_THAT(lines(words), ElementsAre("Ask Mr. Hale.", "Now", "please"));
  EXPECT_EQ(sentences_of(words, false)[1].at, (Place{.start = 1.5, .end = 2}));
}

TEST(SpokenSentences, MandarinIsPunctuatedAndInTheWantedScript) {
  const auto words = spoken("zh", {"黃昏", "時分,", " 漲", "了", "3.5", "米", " 真的", "嗎?", "是", "的"});
  EXPECT_THAT(lines(words), ElementsAre("黄昏时分，涨了3.5米，真的吗？", "是的。"));
  EXPECT_THAT(lines(spoken("zh", {"黄昏", "时分"}), true), ElementsAre("黃昏時分。"));
}

TEST(SpokenSentences, AChangeOfLanguageStartsANewOne) {
  auto words = spoken("en", {" They", " say", "你好"});
  words.back().language = "zh";
  EXPECT_THAT(lines(words), ElementsAre("They say", "你好。"));
}

TEST(SpokenSentences, SpeechThatNeverStopsIsStillCutIntoLines) {
  const auto sentences = sentences_of(spoken("en", std::vector<std::string>(150, " and")), false);
  ASSERT_EQ(sentences.size(), 3);
  EXPECT_EQ(sentences[2].at, (Place{.start = 60, .end = 75}));
}

}  // namespace
}  // namespace pinakes::analyse
