#include <algorithm>
#include <tuple>

#include "core/boxes.hpp"
#include "search/draft.hpp"

namespace pinakes::search {
namespace {

// In bytes.
constexpr std::size_t least_to_stand_alone = 30;
constexpr std::size_t most_text = 1000;

constexpr Seconds longest_pause = 1;
constexpr Seconds longest_stretch = 10;

bool ends_a_sentence(std::string_view text) {
  return std::ranges::any_of(std::initializer_list{".", "!", "?", "。", "！", "？"},
                             [&](const char* mark) { return text.ends_with(mark); });
}

/// Whether a finding goes on with the words so far: the rest of a sentence, or the next line on the same screen.
bool continues(const Finding& first, std::string_view so_far, const Place& at, const Finding& next) {
  if (next.type != first.type || next.by != first.by || next.at.page != at.page) return false;
  if (so_far.size() + next.text->size() > most_text) return false;
  if (next.type == FindingType::screen_text) return next.at.start == at.start && next.at.end == at.end;
  if (next.type != FindingType::speech || !at.start || !at.end || !next.at.start || !next.at.end) {
    return false;
  }
  const Seconds pause = *next.at.start - *at.end;
  return pause >= 0 && pause <= longest_pause && *next.at.end - *at.start <= longest_stretch &&
         (so_far.size() < least_to_stand_alone || !ends_a_sentence(so_far));
}

}  // namespace

std::vector<Draft> quoted(std::span<const Finding> findings) {
  std::vector<const Finding*> words;
  for (const auto& finding : findings) {
    const bool is_label = finding.type == FindingType::object || finding.type == FindingType::scene;
    if (!is_label && finding.text && !finding.text->empty()) words.push_back(&finding);
  }
  std::ranges::stable_sort(words, {},
                           [](const Finding* each) { return std::tie(each->by, each->at.start, each->at.end); });

  std::vector<Draft> drafts;
  for (auto next = words.begin(); next != words.end();) {
    const auto& first = **next;
    auto text = *first.text;
    auto at = first.at;
    for (++next; next != words.end() && continues(first, text, at, **next); ++next) {
      const auto& more = **next;
      // A line break, unlike a space, does not part a Chinese word.
      text += "\n" + *more.text;
      at.end = more.at.end;
      if (at.box && more.at.box) at.box = around(*at.box, *more.at.box);
    }
    drafts.push_back({{.at = at, .evidence = {{first.type, text}}}, {{text}}});
  }
  return drafts;
}

}  // namespace pinakes::search
