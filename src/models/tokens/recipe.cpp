#include "models/tokens/recipe.hpp"

#include <algorithm>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fstream>
#include <limits>
#include <set>
#include <unordered_map>

#include "core/error.hpp"
#include "core/json.hpp"

namespace pinakes::models {
namespace {

using Json = boost::json::value;

Json settings_in(const Source& source, std::string_view file) {
  const auto path = source.find(file);
  return path ? read_json(*path) : boost::json::object{};
}

/// The normaliser of the given type, alone or in a sequence.
const Json* step_of_type(const Json& normalizer, std::string_view type) {
  if (normalizer.is_null()) return nullptr;
  if (normalizer.at("type").as_string() == type) return &normalizer;
  if (normalizer.at("type") != "Sequence") return nullptr;
  for (const auto& step : normalizer.at("normalizers").as_array()) {
    if (const auto* found = step_of_type(step, type)) return found;
  }
  return nullptr;
}

std::string from_base64(std::string_view digits) {
  using namespace boost::archive::iterators;
  std::string bytes(digits.substr(0, digits.find('=')).size() * 6 / 8, '\0');
  std::copy_n(transform_width<binary_from_base64<const char*>, 8, 6>{digits.begin()}, bytes.size(), bytes.begin());
  return bytes;
}

std::vector<Piece> pieces_in(const Json& vocabulary) {
  std::vector<Piece> pieces;
  if (const auto* scored = vocabulary.if_array()) {
    for (const auto& pair : *scored) {
      pieces.emplace_back(std::string{pair.at(0).as_string()}, pieces.size(), pair.at(1).to_number<double>());
    }
  } else {
    for (const auto& [text, id] : vocabulary.as_object()) pieces.emplace_back(text, id.to_number<std::int32_t>());
  }
  return pieces;
}

/// The id of whichever of these spellings the vocabulary has.
std::int32_t mark(const TokenRecipe& recipe, std::initializer_list<std::string_view> spellings) {
  for (const auto spelling : spellings) {
    const auto found = std::ranges::find(recipe.pieces, spelling, &Piece::text);
    if (found != recipe.pieces.end()) return found->id;
  }
  throw std::runtime_error{std::format("it has no {} mark", *spellings.begin())};
}

void set_marks(TokenRecipe& recipe) {
  auto& rules = recipe.rules;
  // SigLIP 2 was trained without a start mark.
  if (rules.splitting != Splitting::byte_pair) rules.start = mark(recipe, {"[CLS]", "<s>"});
  rules.end = mark(recipe, {"[SEP]", "<eos>", "</s>"});
  rules.unknown = mark(recipe, {"[UNK]", "<unk>"});
}

TokenRules word_piece_rules(const Json& settings, std::string_view lower_case, std::string_view split_chinese) {
  const bool lower = member_or(settings, lower_case, true);
  return {.splitting = Splitting::word_piece,
          .lower_case = lower,
          .strip_accents = member_or(settings, "strip_accents", lower),
          .split_chinese = member_or(settings, split_chinese, true)};
}

/// Scores a piece by the first merge that makes it. One that no merge makes is never joined from others.
void score_by_merges(std::vector<Piece>& pieces, const boost::json::array& merges) {
  std::unordered_map<std::string, float> scores;
  for (const auto& merge : merges) {
    // Older files write "a b", and newer ones ["a", "b"].
    auto joined = boost::json::value_to<std::string>(merge.is_array() ? merge.at(0) : merge);
    if (merge.is_array()) joined += merge.at(1).as_string();
    std::erase(joined, ' ');
    scores.emplace(std::move(joined), -static_cast<float>(scores.size()));
  }
  for (auto& piece : pieces) {
    const auto found = scores.find(piece.text);
    piece.score = found != scores.end() ? found->second : -std::numeric_limits<float>::infinity();
  }
}

TokenRecipe from_tokenizer_json(const Json& json) {
  const auto& model = json.at("model");
  const auto& normalizer = json.at("normalizer");
  TokenRecipe recipe{.pieces = pieces_in(model.at("vocab"))};
  // The oldest files do not name their model's type.
  if (const auto* bert = step_of_type(normalizer, "BertNormalizer")) {
    recipe.rules = word_piece_rules(*bert, "lowercase", "handle_chinese_chars");
  } else if (model.at("vocab").is_array() && !recipe.pieces.empty()) {
    constexpr float unknown_penalty = 10;  // SentencePiece's.
    recipe.rules = {.splitting = Splitting::unigram,
                    .unknown_score = std::ranges::min(recipe.pieces, {}, &Piece::score).score - unknown_penalty,
                    .lower_case = step_of_type(normalizer, "Lowercase") != nullptr};
    if (const auto* map = step_of_type(normalizer, "Precompiled")) {
      recipe.character_map = from_base64(map->at("precompiled_charsmap").as_string());
    }
  } else if (member_or(model, "byte_fallback", false)) {
    // SigLIP 2 was trained on lower case, though the file that it took from Gemma does not say so.
    recipe.rules = {.splitting = Splitting::byte_pair, .lower_case = true};
    score_by_merges(recipe.pieces, model.at("merges").as_array());
  } else {
    throw std::runtime_error{"it is not of BERT's, XLM-R's or SigLIP 2's kind"};
  }
  set_marks(recipe);

  std::set<std::int32_t> marks;
  for (const auto& token : json.at("added_tokens").as_array()) {
    if (member_or(token, "special", false)) marks.insert(token.at("id").to_number<std::int32_t>());
  }
  std::erase_if(recipe.pieces, [&](const Piece& piece) { return marks.contains(piece.id); });
  return recipe;
}

TokenRecipe from_word_list(const std::filesystem::path& list, const Json& settings) {
  TokenRecipe recipe{.rules = word_piece_rules(settings, "do_lower_case", "tokenize_chinese_chars")};
  std::ifstream lines{list};
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    recipe.pieces.emplace_back(line, recipe.pieces.size());
  }
  set_marks(recipe);
  return recipe;
}

TokenRecipe from_either(const Source& source) {
  if (const auto json = source.find("tokenizer.json")) return from_tokenizer_json(read_json(*json));
  const auto list = source.find("vocab.txt");
  if (!list) throw std::runtime_error{"it has neither tokenizer.json nor vocab.txt"};
  return from_word_list(*list, settings_in(source, "tokenizer_config.json"));
}

}  // namespace

TokenRecipe read_token_recipe(const Source& source) try {
  auto recipe = from_either(source);
  // Sentence Transformers may fold the case before the tokenizer sees the text.
  recipe.rules.lower_case =
      recipe.rules.lower_case || member_or(settings_in(source, "sentence_bert_config.json"), "do_lower_case", false);
  return recipe;
} catch (const Error&) {
  throw;
} catch (const std::exception& fault) {
  throw Error{Fault::bad_input, "the tokenizer of {} cannot be used: {}", source.name(), fault.what()};
}

}  // namespace pinakes::models
