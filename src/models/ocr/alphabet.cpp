#include "models/ocr/alphabet.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <sstream>

namespace pinakes::models {
namespace {

/// A YAML scalar of one character.
std::string unquoted(std::string_view scalar) {
  if (scalar.size() < 3 || (scalar.front() != '\'' && scalar.front() != '"')) return std::string{scalar};
  const auto inside = scalar.substr(1, scalar.size() - 2);
  if (scalar.front() == '\'') return std::string{inside == "''" ? "'" : inside};
  std::string character;
  return icu::UnicodeString::fromUTF8(inside == "\\_" ? "\\xA0" : inside).unescape().toUTF8String(character);
}

}  // namespace

Alphabet alphabet_from_lines(std::string_view lines) {
  Alphabet alphabet;
  std::istringstream stream{std::string{lines}};
  for (std::string line; std::getline(stream, line);) {
    if (line.ends_with('\r')) line.pop_back();
    alphabet.push_back(line);
  }
  return alphabet;
}

Alphabet alphabet_from_settings(std::string_view yaml) {
  Alphabet alphabet;
  bool in_list = false;
  for (std::string_view line : alphabet_from_lines(yaml)) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    if (in_list && !line.starts_with("- ")) break;
    if (in_list) alphabet.push_back(unquoted(line.substr(2)));
    in_list = in_list || line == "character_dict:";
  }
  return alphabet;
}

std::optional<TextLine> spelled(std::span<const float> steps, const Alphabet& alphabet) {
  const auto classes = alphabet.size() + 2;
  TextLine line;
  std::vector<float> likelihoods;
  for (std::size_t last = 0; steps.size() >= classes; steps = steps.subspan(classes)) {
    // Most steps are plainly blank, and the alphabet is long.
    const std::size_t best = steps[0] > 0.5F ? 0 : std::ranges::max_element(steps.first(classes)) - steps.begin();
    if (best == classes - 1) {
      if (!line.text.empty() && !line.text.ends_with(' ')) line.text += ' ';
    } else if (best != 0 && best != last) {
      line.text += alphabet[best - 1];
      likelihoods.push_back(steps[best]);
    } else if (best != 0) {
      likelihoods.back() = std::max(likelihoods.back(), steps[best]);
    }
    last = best;
  }
  if (likelihoods.empty()) return std::nullopt;
  if (line.text.ends_with(' ')) line.text.pop_back();
  line.confidence = std::ranges::fold_left(likelihoods, 0.0F, std::plus{}) / likelihoods.size();
  return line;
}

}  // namespace pinakes::models
