#include "models/speech/vocabulary.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "models/kernels/attention.hpp"
#include "models/runtime/config.hpp"
#include "text/script.hpp"

namespace pinakes::models::whisper {
namespace {

/// The vocabulary spells each byte as a printable character: itself where it is one, and else the next from U+0100.
std::string unescaped(std::string_view piece) {
  static const auto unprintable = [] {
    std::string bytes;
    for (int byte = 0; byte < 256; ++byte) {
      if (byte <= ' ' || (byte >= 0x7F && byte <= 0xA0) || byte == 0xAD) bytes += static_cast<char>(byte);
    }
    return bytes;
  }();
  std::string bytes;
  for (const auto character : text::code_points(piece)) {
    bytes += character < 0x100 ? static_cast<char>(character) : unprintable.at(character - 0x100);
  }
  return bytes;
}

}  // namespace

Vocabulary::Vocabulary(const Source& source) {
  const Config generation{source, "generation_config.json"};
  if (!generation.has("no_timestamps_token_id")) {
    throw Error{Fault::bad_input, "the model {} has no generation_config.json that names its marks", source.name()};
  }
  pieces_ = Config{source, "vocab.json"}.keys_by_number("");
  std::ranges::transform(pieces_, pieces_.begin(), unescaped);
  pieces_.resize(generation.get("eos_token_id", 50257) + 1);
  start_ = generation.get("decoder_start_token_id", 50258);
  transcribe_ = generation.get("task_to_id/transcribe", 0);
  no_times_ = generation.get("no_timestamps_token_id", 0);
  never_ = generation.get("suppress_tokens", std::vector<int>{});
  never_first_ = generation.get("begin_suppress_tokens", std::vector<int>{});
  // Whisper writes in the manner of what came before. Left alone, it often gives Mandarin and quick talk no
  // punctuation, and then drops words too.
  examples_ = {{"zh", spell("以下是普通话的句子，有标点。")}, {"en", spell(" Yes, I see. Well, go on.")}};
  multilingual_ = generation.get("is_multilingual", true);
  if (!multilingual_) {
    languages_ = {"en"};
    return;
  }
  // The languages' marks follow `start`, and are written <|zh|>.
  for (const auto& mark : generation.keys_by_number("lang_to_id")) {
    if (!mark.empty()) languages_.push_back(mark.substr(2, mark.size() - 4));
  }
}

std::vector<Token> Vocabulary::spell(std::string_view text) const {
  std::vector<Token> tokens;
  while (!text.empty()) {
    const auto fit = [&](const std::string& piece) { return text.starts_with(piece) ? piece.size() : 0; };
    const auto longest = std::ranges::max_element(pieces_, {}, fit);
    if (fit(*longest) == 0) throw Error{Fault::bad_input, "a speech model's vocabulary cannot spell '{}'", text};
    tokens.push_back(static_cast<Token>(longest - pieces_.begin()));
    text.remove_prefix(longest->size());
  }
  return tokens;
}

std::vector<float> Vocabulary::language_chances(std::span<const float> logits) const {
  std::vector<float> chances{std::from_range, logits.subspan(start_ + 1, languages_.size())};
  // A few words are easily taken for another language, and these two are what our users mostly have.
  for (std::size_t i = 0; i < chances.size(); ++i) chances[i] += languages_[i] == "zh" || languages_[i] == "en" ? 2 : 0;
  kernels::softmax(chances);
  return chances;
}

std::vector<Token> Vocabulary::prompt_for(const std::string& language) const {
  const auto found = std::ranges::find(languages_, language);
  if (found == languages_.end()) throw Error{Fault::bad_input, "the speech model has no language '{}'", language};
  std::vector<Token> prompt;
  if (const auto example = examples_.find(language); example != examples_.end()) {
    prompt.push_back(no_times_ - 2);  // The mark of earlier text.
    prompt.append_range(example->second);
  }
  prompt.push_back(start_);
  if (multilingual_)
    prompt.append_range(std::array{start_ + 1 + static_cast<Token>(found - languages_.begin()), transcribe_});
  prompt.push_back(no_times_);
  return prompt;
}

std::pair<Token, float> Vocabulary::choose(std::span<const float> logits, bool first) const {
  std::vector<float> chances{std::from_range, logits.first(pieces_.size())};
  const auto forbid = [&](const std::vector<int>& tokens) {
    for (const auto token : tokens) {
      if (token >= 0 && token <= end()) chances[token] = -1e9F;
    }
  };
  forbid(never_);
  if (first) forbid(never_first_);
  const auto best = std::ranges::max_element(chances);
  kernels::softmax(chances);
  return {static_cast<Token>(best - chances.begin()), *best};
}

}  // namespace pinakes::models::whisper
