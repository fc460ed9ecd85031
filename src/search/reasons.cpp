#include "search/reasons.hpp"

#include <algorithm>

#include "text/script.hpp"
#include "text/sentences.hpp"
#include "text/terms.hpp"

namespace pinakes::search {
namespace {

constexpr std::size_t labels_shown = 5;
/// A label that did not match is shown if it has this share of the weightiest one's weight.
constexpr double least_shown = 0.4;
constexpr std::size_t excerpt_bytes = 240;

/// How much of the terms a text has. Longer terms are as a rule the rarer.
std::size_t shared_with(std::string_view words, std::span<const std::string> terms) {
  const auto own = text::terms(words);
  std::size_t bytes = 0;
  for (const auto& term : terms) bytes += std::ranges::contains(own, term) ? term.size() : 0;
  return bytes;
}

std::string label_line(const std::vector<Evidence>& labels, std::span<const std::string> terms) {
  const double most = std::ranges::max_element(labels, {}, &Evidence::weight)->weight;
  std::vector<std::string_view> shown;
  const auto show = [&](const Evidence& label) {
    if (!label.text.empty() && shown.size() < labels_shown && !std::ranges::contains(shown, label.text)) {
      shown.push_back(label.text);
    }
  };
  if (const auto best = std::ranges::find_if(labels, [&](auto& label) { return matches(label, terms); });
      best != labels.end()) {
    show(*best);
  }
  for (const auto& label : labels) {
    if (label.weight >= most * least_shown) show(label);
  }
  std::string line;
  for (const auto label : shown) line.append(line.empty() ? "" : ", ").append(label);
  return line;
}

/// Runs of white space become one space, or none where they only wrapped a line of Chinese.
std::string on_one_line(std::string_view words) {
  std::u32string line;
  std::u32string gap;
  for (const char32_t character : text::code_points(words)) {
    if (character <= U' ') {
      gap += character;
      continue;
    }
    const bool wrapped =
        std::ranges::count(gap, U'\n') == 1 && !line.empty() && line.back() >= U'、' && character >= U'、';
    if (!gap.empty() && !wrapped) line += U' ';
    gap.clear();
    line += character;
  }
  return text::utf8(line);
}

std::string quotation(std::string_view words, std::span<const std::string> terms) {
  words = text::trimmed(words);
  if (words.size() <= excerpt_bytes) return on_one_line(words);
  const auto sentences = text::sentences(words, excerpt_bytes);
  auto last = std::ranges::max_element(sentences, {}, [&](auto& each) { return shared_with(each.text, terms); });
  const char* start = last->text.data();
  const auto through = [&](auto sentence) {
    return std::string_view{start, sentence->text.data() + sentence->text.size()};
  };
  while (last + 1 != sentences.end() && through(last + 1).size() <= excerpt_bytes) ++last;
  return (start != words.data() ? "…" : "") + on_one_line(through(last)) + (last + 1 != sentences.end() ? "…" : "");
}

}  // namespace

bool matches(const Evidence& evidence, std::span<const std::string> terms) {
  return evidence.weight > 0 && shared_with(evidence.text + " " + evidence.aliases, terms) > 0;
}

std::string excerpt(const Entry& entry, std::span<const std::string> terms) {
  if (entry.evidence.empty()) return {};
  const auto& first = entry.evidence.front();
  const bool seen = first.type == FindingType::object || first.type == FindingType::scene;
  return seen ? label_line(entry.evidence, terms) : quotation(first.text, terms);
}

Match explained(const Moment& moment, std::span<const std::string> terms) {
  const auto& best = moment.hits.front()->candidate;
  Match match{.item = best.item, .at = moment.at, .text = excerpt(best.entry, terms), .score = moment.score};
  const auto because = [&](FindingType type) {
    if (!std::ranges::contains(match.why, type)) match.why.push_back(type);
  };
  for (const auto* hit : moment.hits) {
    const auto& [item, name, entry, words, covered, meaning, look] = hit->candidate;
    const bool named = shared_with(name, terms) > 0;
    match.by_name |= named;
    bool worded = named && meaning.value_or(0) < least_related;
    for (const auto& evidence : entry.evidence) {
      if (!matches(evidence, terms)) continue;
      because(evidence.type);
      worded = true;
    }
    if (worded || (entry.whole && !match.why.empty())) continue;
    if (look) because(FindingType::scene);
    if (!meaning) continue;
    for (const auto& evidence : entry.evidence) because(evidence.type);
  }
  return match;
}

}  // namespace pinakes::search
