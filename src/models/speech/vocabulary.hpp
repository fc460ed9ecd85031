#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/source.hpp"

namespace pinakes::models::whisper {

using Token = std::int32_t;

/// Whisper's tokens: pieces of text, and after them the marks that steer it.
class Vocabulary {
 public:
  explicit Vocabulary(const Source& source);

  /// A token's bytes, which may be part of a character.
  [[nodiscard]] const std::string& bytes_of(Token token) const { return pieces_.at(token); }

  [[nodiscard]] Token start() const { return start_; }
  [[nodiscard]] Token end() const { return static_cast<Token>(pieces_.size()) - 1; }
  [[nodiscard]] Token no_speech() const { return no_times_ - 1; }

  /// Language codes. A model of English alone has only "en".
  [[nodiscard]] const std::vector<std::string>& languages() const { return languages_; }
  /// The chance of each of `languages`, from the logits that follow `start`.
  [[nodiscard]] std::vector<float> language_chances(std::span<const float> logits) const;

  /// What the decoder is told before it writes. Throws `Fault::bad_input` for a language that the model lacks.
  [[nodiscard]] std::vector<Token> prompt_for(const std::string& language) const;

  /// The likeliest token that may be written, and its chance.
  [[nodiscard]] std::pair<Token, float> choose(std::span<const float> logits, bool first) const;

 private:
  [[nodiscard]] std::vector<Token> spell(std::string_view text) const;

  std::vector<std::string> pieces_;
  std::vector<std::string> languages_;
  std::vector<int> never_;
  std::vector<int> never_first_;
  std::map<std::string, std::vector<Token>> examples_;
  Token start_ = 0;
  Token transcribe_ = 0;
  Token no_times_ = 0;
  bool multilingual_ = true;
};

}  // namespace pinakes::models::whisper
