#include "models/tokens/tokenizer.hpp"

#include <algorithm>
#include <format>
#include <limits>

#include "models/tokens/cleaning.hpp"
#include "models/tokens/recipe.hpp"

namespace pinakes::models {
namespace {

using Ids = std::vector<std::int32_t>;

constexpr std::string_view space_mark = "▁";
constexpr float never = -std::numeric_limits<float>::infinity();

/// BERT: the longest piece at each step. A word that cannot be spelt is unknown as a whole.
Ids longest_pieces(std::string word, const Vocabulary& vocabulary) {
  constexpr int longest_word = 100;
  const auto starts_a_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  if (std::ranges::count_if(word, starts_a_character) > longest_word) return {vocabulary.rules().unknown};
  Ids ids;
  for (std::string_view glue; word.size() > glue.size(); glue = "##") {
    const auto pieces = vocabulary.prefixes_of(word);
    if (pieces.empty() || pieces.back().length <= glue.size()) return {vocabulary.rules().unknown};
    ids.push_back(pieces.back().id);
    word.replace(0, pieces.back().length, "##");
  }
  return ids;
}

/// XLM-R: the split with the highest total score. A run of unknown characters is one token.
Ids likeliest_pieces(std::string_view word, const Vocabulary& vocabulary) {
  struct Step {
    double score = never;
    std::size_t from = 0;
    std::int32_t id = 0;
  };
  const auto& rules = vocabulary.rules();
  std::vector<Step> best(word.size() + 1);
  best[0].score = 0;
  for (std::size_t at = 0, size = 0; at < word.size(); at += size) {
    const auto offer = [&](std::size_t length, std::int32_t id, float score) {
      if (best[at].score + score > best[at + length].score) best[at + length] = {best[at].score + score, at, id};
    };
    size = first_character_size(word.substr(at));
    for (const auto& piece : vocabulary.prefixes_of(word.substr(at))) offer(piece.length, piece.id, piece.score);
    offer(size, rules.unknown, rules.unknown_score);
  }
  Ids ids;
  for (auto at = word.size(); at > 0; at = best[at].from) {
    if (best[at].id != rules.unknown || ids.empty() || ids.back() != rules.unknown) ids.push_back(best[at].id);
  }
  std::ranges::reverse(ids);
  return ids;
}

/// Gemma: neighbours are joined, the best pair first. A character that is no piece is spelt in bytes.
Ids merged_pieces(std::string_view text, const Vocabulary& vocabulary) {
  struct Symbol {
    std::string_view text;
    float with_next = never;
  };
  std::vector<Symbol> symbols;
  for (; !text.empty(); text.remove_prefix(symbols.back().text.size())) {
    symbols.emplace_back(text.substr(0, first_character_size(text)));
  }
  const auto joined = [&](std::size_t at) {
    return std::string_view{symbols[at].text.begin(), symbols[at + 1].text.end()};
  };
  const auto score = [&](std::size_t at) {
    const auto* piece = at + 1 < symbols.size() ? vocabulary.find(joined(at)) : nullptr;
    symbols[at].with_next = piece != nullptr ? piece->score : never;
  };
  for (std::size_t at = 0; at < symbols.size(); ++at) score(at);
  while (symbols.size() > 1) {
    const auto best = std::ranges::max_element(symbols, {}, &Symbol::with_next);
    if (best->with_next == never) break;
    const std::size_t at = best - symbols.begin();
    best->text = joined(at);
    symbols.erase(best + 1);
    score(at);
    if (at > 0) score(at - 1);
  }

  Ids ids;
  for (const auto& symbol : symbols) {
    if (const auto* piece = vocabulary.find(symbol.text)) {
      ids.push_back(piece->id);
      continue;
    }
    for (const unsigned char byte : symbol.text) {
      const auto* piece = vocabulary.find(std::format("<0x{:02X}>", byte));
      ids.push_back(piece != nullptr ? piece->id : vocabulary.rules().unknown);
    }
  }
  return ids;
}

/// The words as one text, without what is too far on to reach `most` pieces, since merging takes quadratic time.
std::string joined_words(const std::vector<std::string>& words, std::size_t most) {
  constexpr std::size_t longest_piece = 32;  // In characters.
  std::string text;
  for (const auto& word : words) text.append(text.empty() ? "" : space_mark).append(word);
  std::size_t size = 0;
  for (std::size_t count = 0; size < text.size() && count / longest_piece <= most; ++count) {
    size += first_character_size(std::string_view{text}.substr(size));
  }
  return text.substr(0, size);
}

class MappedTokenizer final : public Tokenizer {
 public:
  explicit MappedTokenizer(const std::filesystem::path& file) : vocabulary_{file} {}

  [[nodiscard]] Ids encode(std::string_view text, std::size_t most) const override {
    if (most == 0) return {};
    const auto& rules = vocabulary_.rules();
    auto words = clean_words(text, vocabulary_);
    if (rules.splitting == Splitting::byte_pair) words = {joined_words(words, most)};
    Ids ids;
    if (rules.start >= 0) ids.push_back(rules.start);
    for (auto word = words.begin(); word != words.end() && ids.size() < most; ++word) ids.append_range(split(*word));
    ids.resize(std::min(ids.size(), most - 1));
    ids.push_back(rules.end);
    return ids;
  }

 private:
  [[nodiscard]] Ids split(const std::string& word) const {
    const auto splitting = vocabulary_.rules().splitting;
    if (splitting == Splitting::word_piece) return longest_pieces(word, vocabulary_);
    if (splitting == Splitting::unigram) return likeliest_pieces(std::string{space_mark} + word, vocabulary_);
    return merged_pieces(word, vocabulary_);
  }

  Vocabulary vocabulary_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_tokenizer(const Source& source) {
  const auto file = converted_folder(source) / "vocabulary-1.bin";
  if (!std::filesystem::exists(file)) Vocabulary::write(file, read_token_recipe(source));
  return std::make_unique<MappedTokenizer>(file);
}

}  // namespace pinakes::models
