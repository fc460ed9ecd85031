#include "text/encoding.hpp"

#include <gmock/gmock.h>

#include <random>

namespace pinakes::text {
namespace {

using namespace std::literals;

TEST(Encoding, LegacyFilesReadLikeTheirUtf8Twins) {
  // GB18030
  EXPECT_EQ(
      decoded(
          "\273\306\273\350\312\261\267\326\243\254\322\273\313\322\323\346\264\254\277\252\273\330\301\313\270\333\277\332\241\243"sv),
      "黄昏时分，一艘渔船开回了港口。");
  // GB18030
  EXPECT_EQ(decoded("\303\367\314\354\317\302\316\347\277\252\273\341"sv), "明天下午开会");
  // BIG5
  EXPECT_EQ(
      decoded("\266\300\251\374\256\311\244\300\241A\244@\277\264\272\256\262\356\266}\246^\244F\264\344\244f\241C"sv),
      "黃昏時分，一艘漁船開回了港口。");
  // CP1252
  EXPECT_EQ(decoded("The caf\351\222s terrace \226 open until dusk \226 costs \2435."sv),
            "The café’s terrace – open until dusk – costs £5.");
  // CP1252
  EXPECT_EQ(decoded("caf\351"sv), "café");
  // UTF-16
  EXPECT_EQ(decoded("\377\3769\202 \000a\000n\000d\000 \000d\000u\000s\000k\000"sv), "船 and dusk");
  // UTF-16-LE
  EXPECT_EQ(decoded("A\000t\000 \000d\000u\000s\000k\000"sv), "At dusk");
}

TEST(Encoding, Utf8StaysAsItIs) {
  for (const auto text : {"It was the best of the cafés in the town, and there is no other."sv, "船"sv, ""sv}) {
    EXPECT_EQ(decoded(text), text);
  }
}

TEST(Encoding, AByteOrderMarkIsLeftOut) { EXPECT_EQ(decoded("\uFEFF黄昏"), "黄昏"); }

TEST(Encoding, OneBadByteSpoilsOneCharacter) {
  const auto text = "黄昏时分，一艘渔船慢慢地开回了港口，我们在岸上等着它。"s;
  EXPECT_EQ(decoded(text + "\xFF" + text), text + "\uFFFD" + text);
}

TEST(Encoding, OtherBytesAreNotText) {
  EXPECT_EQ(decoded(std::string(4096, '\0')), std::nullopt);
  std::mt19937 random{1};
  for (int round = 0; round < 50; ++round) {
    std::string noise(1000, '\0');
    for (char& byte : noise) byte = static_cast<char>(random());
    EXPECT_EQ(decoded(noise), std::nullopt) << round;
  }
}

}  // namespace
}  // namespace pinakes::text
