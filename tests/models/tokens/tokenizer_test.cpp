#include "models/tokens/tokenizer.hpp"

#include <gmock/gmock.h>

#include <random>

#include "core/files.hpp"
#include "models/hub/repository.hpp"
#include "support/fails.hpp"
#include "support/scratch.hpp"
#include "support/variable.hpp"

namespace pinakes::models {
namespace {

using ::testing::ElementsAre;

class Tokens : public ::testing::Test {
 protected:
  std::unique_ptr<Tokenizer> from_files(std::initializer_list<std::pair<const char*, std::string_view>> files) {
    for (const auto& [name, bytes] : files) write_file(scratch_ / "model" / name, bytes);
    return load_tokenizer(FolderSource{scratch_ / "model"});
  }

  std::unique_ptr<Tokenizer> bert(std::string_view settings) {
    return from_files({{"vocab.txt", "[UNK]\n[CLS]\n[SEP]\nca\ncafe\n##s\nCafé\n,\n黄\n昏\n黄昏\n"},
                       {"tokenizer_config.json", settings}});
  }

  std::unique_ptr<Tokenizer> gemma() {
    return from_files({{"tokenizer.json", R"({"normalizer": null, "added_tokens": [{"id": 0, "special": true}],
      "model": {"byte_fallback": true, "merges": [["b", "c"], ["a", "b"], "▁ ab"], "vocab": {"<eos>": 0, "<unk>": 1,
      "a": 2, "b": 3, "c": 4, "▁": 5, "ab": 6, "bc": 7, "▁ab": 8, "<0xC3>": 9, "<0xA9>": 10, "ca": 11}}})"}});
  }

  std::unique_ptr<Tokenizer> xlm_roberta() const { return load_tokenizer(Repository{hub_, xlm_roberta_name}); }

 private:
  static constexpr auto xlm_roberta_name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
  Hub hub_ = Hub::from_environment({});
  testing::Scratch scratch_;
  testing::Variable cache_{"XDG_CACHE_HOME", scratch_ / "cache"};
};

TEST_F(Tokens, UncasedBertFoldsCaseAndAccentsAndSplitsChinese) {
  EXPECT_THAT(bert("{}")->encode("CAFÉS,黄昏 cat", 99), ElementsAre(1, 4, 5, 7, 8, 9, 0, 2));
}

TEST_F(Tokens, CasedBertKeepsThem) {
  const auto tokenizer = bert(R"({"do_lower_case": false, "tokenize_chinese_chars": false})");
  EXPECT_THAT(tokenizer->encode("Cafés 黄昏 CAFE", 99), ElementsAre(1, 6, 5, 10, 0, 2));
}

TEST_F(Tokens, GemmaMergesInOrderAndSpellsTheRestInBytes) {
  EXPECT_THAT(gemma()->encode(" ABC  ab\né ca", 99), ElementsAre(2, 7, 8, 5, 9, 10, 5, 4, 2, 0));
}

TEST_F(Tokens, XlmRobertaGivesTheIdsOfItsMakersLibrary) {
  const auto tokenizer = xlm_roberta();
  EXPECT_THAT(tokenizer->encode("Hello  World! 黄昏的城市，ＡＢＣ①", 99),
              ElementsAre(0, 35378, 6661, 38, 6, 19390, 114220, 99116, 4, 186944, 418, 2));
  EXPECT_THAT(tokenizer->encode("𒀀𒀁a", 99), ElementsAre(0, 6, 3, 11, 2));
  EXPECT_THAT(tokenizer->encode("a </s> b", 99), ::testing::Contains(2).Times(1));
}

TEST_F(Tokens, AnyBytesGiveAPrefixOfTheirTokensAndThenTheEndMark) {
  const std::vector<std::string> parts{"a", "b", "c", " ", "黄", "é", "\xff", "\xe9\xbb", {'\0'}, "\u200b", "##", "😀"};
  std::mt19937 random{1};
  const auto check = [&](const std::unique_ptr<Tokenizer>& tokenizer) {
    for (int round = 0; round < 200; ++round) {
      std::string text;
      for (auto count = random() % 150; count > 0; --count) text += parts[random() % parts.size()];
      auto expected = tokenizer->encode(text, 9999);
      const auto most = 2 + random() % 20;
      if (expected.size() > most) expected.erase(expected.begin() + most - 1, expected.end() - 1);
      ASSERT_EQ(tokenizer->encode(text, most), expected);
    }
  };
  check(bert("{}"));
  check(gemma());
  check(xlm_roberta());
}

TEST_F(Tokens, AnotherKindIsRefusedByName) {
  const auto load = [&] {
    from_files({{"tokenizer.json", R"({"normalizer": null, "model": {"vocab": {"a": 0}, "merges": []}})"}});
  };
  EXPECT_THAT(load, testing::FailsWith(Fault::bad_input, "not of BERT's"));
}

}  // namespace
}  // namespace pinakes::models
