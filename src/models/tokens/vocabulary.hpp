#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"

namespace pinakes::models {

enum class Splitting : std::uint32_t { word_piece, unigram, byte_pair };

/// How a model's text is cleaned, split and marked.
struct TokenRules {
  Splitting splitting = Splitting::word_piece;
  std::int32_t start = -1;  ///< Negative where the model has no such mark.
  std::int32_t end = -1;
  std::int32_t unknown = -1;
  float unknown_score = 0;
  bool lower_case = false;
  bool strip_accents = false;
  bool split_chinese = false;
};

struct Piece {
  std::string text;
  std::int32_t id = 0;
  float score = 0;  ///< The higher, the sooner it is chosen.
};

/// What the makers' files say. The model's own marks are not among the pieces, so no text can spell one.
struct TokenRecipe {
  TokenRules rules;
  std::vector<Piece> pieces;
  std::string character_map;  ///< SentencePiece's compiled normalisation, if the model has one.
};

/// A recipe, sorted and mapped into memory. The SentencePiece library takes half a second to load 250,000 pieces,
/// which is all the time that a search has.
class Vocabulary {
 public:
  struct Entry {
    std::uint32_t offset;
    std::uint32_t length;
    std::int32_t id;
    float score;
  };

  static void write(const std::filesystem::path& file, TokenRecipe recipe);
  explicit Vocabulary(const std::filesystem::path& file);

  [[nodiscard]] const TokenRules& rules() const { return rules_; }
  [[nodiscard]] std::string_view character_map() const { return character_map_; }

  /// Null where the text is no piece.
  [[nodiscard]] const Entry* find(std::string_view text) const;
  /// The pieces that `text` starts with, the shortest first.
  [[nodiscard]] std::vector<Entry> prefixes_of(std::string_view text) const;

 private:
  [[nodiscard]] std::string_view text_of(const Entry& entry) const { return texts_.substr(entry.offset, entry.length); }

  MappedFile file_;
  TokenRules rules_;
  std::span<const Entry> entries_;
  std::string_view character_map_;
  std::string_view texts_;
};

}  // namespace pinakes::models
