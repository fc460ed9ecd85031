#include "models/speech/words.hpp"

#include <gmock/gmock.h>

namespace pinakes::models::whisper {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;

Written at(std::string bytes, Seconds moment) {
  Written token{std::move(bytes), 0.9F, std::vector<float>(750)};
  token.gaze[static_cast<std::size_t>(moment * 50)] = 1;
  return token;
}

auto Says(const std::string& text, int utterance) {
  return AllOf(Field(&Word::text, text), Field(&Word::utterance, utterance));
}

TEST(Words, KeepTheirPunctuationAndFillTheirUtterances) {
  const std::vector<TimeSpan> utterances{{0, 2}, {3, 4}};
  const auto words = timed_words(
      std::vector{at(" Har", 0.3), at("bour", 0.6), at(" lights", 1.1), at(".", 3.1), at(" Yes", 3.4)}, utterances);

  EXPECT_THAT(words, ElementsAre(Says(" Harbour", 0), Says(" lights.", 0), Says(" Yes", 1)));
  EXPECT_EQ(words[0].at.start, 0);
  EXPECT_NEAR(words[1].at.start, 1.0, 0.03);
  EXPECT_EQ(words[1].at.end, 2);
  EXPECT_EQ(words[2].at, (TimeSpan{3, 4}));
}

TEST(Words, AChineseCharacterSplitOverTokensIsOneWord) {
  const std::string boat = "船";
  const std::vector<TimeSpan> utterances{{0, 2}};
  EXPECT_THAT(timed_words(std::vector{at("黄昏", 0.2), at(boat.substr(0, 2), 1), at(boat.substr(2), 1), at("。", 1.5)},
                          utterances),
              ElementsAre(Says("黄昏", 0), Says("船。", 0)));
}

TEST(Words, AGlanceBackDoesNotPutWordsOutOfOrder) {
  const std::vector<TimeSpan> utterances{{0, 10}};
  const auto words = timed_words(std::vector{at(" a", 1), at(" b", 2), at(" c", 0.1), at(" d", 4)}, utterances);
  EXPECT_TRUE(std::ranges::is_sorted(words, {}, [](const Word& word) { return word.at.start; }));
  EXPECT_NEAR(words[3].at.start, 3.9, 0.03);
}

TEST(Words, AFirstWordThatLookedAtAVoicePassedOverJoinsItsSentence) {
  const std::vector<TimeSpan> utterances{{0, 6}, {7, 9}};
  EXPECT_THAT(timed_words(std::vector{at(" Tomorrow", 0.2), at(" comes.", 8)}, utterances),
              ElementsAre(Says(" Tomorrow", 1), Says(" comes.", 1)));
}

TEST(Words, SayingAThingTwiceIsNoLoopButGoingOnIs) {
  std::vector<Written> tokens{{" Well"}};
  const auto repeat = [&](int times) {
    for (int i = 0; i < times; ++i) tokens.append_range(std::vector<Written>{{" go"}, {" on"}, {","}});
  };
  repeat(3);
  EXPECT_EQ(looping_tail(tokens), 0);
  repeat(2);
  EXPECT_EQ(looping_tail(tokens), 12);
}

}  // namespace
}  // namespace pinakes::models::whisper
