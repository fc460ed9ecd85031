#include "text/passages.hpp"

#include <gmock/gmock.h>

#include <random>

#include "text/script.hpp"
#include "text/sentences.hpp"

namespace pinakes::text {
namespace {

using ::testing::ElementsAre;

std::vector<std::string_view> texts(const auto& pieces) {
  std::vector<std::string_view> all;
  all.reserve(pieces.size());
  for (const auto& piece : pieces) all.push_back(piece.text);
  return all;
}

TEST(Sentences, AWrappedLineGoesOnAndABlankLineEnds) {
  EXPECT_THAT(texts(sentences("Title\r\n\r\nIt costs 3.5 pounds\r\nA day. 他说：“好。”船开\n走了！", 1000)),
              ElementsAre("Title", "It costs 3.5 pounds\r\nA day.", "他说：“好。”", "船开\n走了！"));
}

TEST(Passages, AHeadingStartsOneButACommentInCodeDoesNot) {
  const std::string_view page = "Intro.\n# One\n```\n# comment\n```\n## Two\n#tag";
  EXPECT_THAT(texts(passages(page, true)), ElementsAre("Intro.", "# One\n```\n# comment\n```", "## Two\n#tag"));
  EXPECT_THAT(texts(passages(page, false)), ElementsAre(page));
}

TEST(Passages, TheyAreWholeSentencesOfAboutEqualSize) {
  std::string text;
  for (int i = 0; i < 130; ++i) text += "The boat came home at dusk. ";
  const auto found = passages(text, false);
  ASSERT_EQ(found.size(), 4);
  for (const auto& passage : found) {
    EXPECT_NEAR(passage.text.size(), 910, 30);
    EXPECT_TRUE(passage.text.starts_with("The") && passage.text.ends_with("dusk."));
  }
}

TEST(Passages, AnyTextIsCoveredOnceAndCountedInCodePoints) {
  const std::string parts[] = {"word ", "Dusk. ", "渔船", "。", "\r\n", "\n\n", "\u3000", "𠀀", "\n# H ", "\r", "```"};
  std::mt19937 random{2};
  for (int round = 0; round < 60; ++round) {
    std::string text;
    const auto first = random() % std::size(parts);
    const auto kinds = 1 + random() % std::size(parts);
    for (auto count = random() % 1500; count > 0; --count) text += parts[(first + random() % kinds) % std::size(parts)];

    const auto characters = code_points(text);
    std::size_t covered = 0;
    for (const auto& passage : passages(text, round % 2 == 0)) {
      ASSERT_GE(passage.offset, covered);
      ASSERT_EQ(trimmed(utf8(characters.substr(covered, passage.offset - covered))), "");
      ASSERT_EQ(utf8(characters.substr(passage.offset, passage.length)), passage.text);
      ASSERT_EQ(trimmed(passage.text), passage.text);
      ASSERT_LE(passage.text.size(), 2000);
      covered = passage.offset + passage.length;
    }
    ASSERT_EQ(trimmed(utf8(characters.substr(covered))), "");
  }
}

}  // namespace
}  // namespace pinakes::text
