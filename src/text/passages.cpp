#include "text/passages.hpp"

#include <cmath>
#include <limits>
#include <span>

#include "text/icu.hpp"
#include "text/sentences.hpp"

namespace pinakes::text {
namespace {

// In bytes, because a byte says about as much in Chinese as in English.
constexpr std::size_t usual_size = 1000;
constexpr double paragraph_pull = usual_size / 4.0;

bool is_heading(std::string_view line) {
  const auto level = line.find_first_not_of('#');
  return level >= 1 && level <= 6 && (line[level] == ' ' || line[level] == '\t');
}

/// Markdown, cut before each heading.
std::vector<std::string_view> sections(std::string_view text) {
  std::vector<std::string_view> found;
  std::size_t start = 0;
  std::string_view fence;  // Of the code block that we are in, where # starts a comment.
  for (std::size_t at = 0; at < text.size(); at = std::min(text.find_first_of("\r\n", at), text.size()) + 1) {
    const auto line = text.substr(at);
    if (!fence.empty()) {
      if (line.starts_with(fence)) fence = {};
    } else if (line.starts_with("```") || line.starts_with("~~~")) {
      fence = line.substr(0, 3);
    } else if (is_heading(line.substr(0, 7))) {
      found.push_back(text.substr(start, at - start));
      start = at;
    }
  }
  found.push_back(text.substr(start));
  return found;
}

std::string_view joined(std::span<const Sentence> run) { return {run.front().text.begin(), run.back().text.end()}; }

/// How many sentences the next passage takes. It aims at an equal share of what is left, so that no scrap remains.
std::size_t next_passage(std::span<const Sentence> rest) {
  const auto left = static_cast<double>(joined(rest).size());
  const double aim = left / std::max(1.0, std::round(left / usual_size));
  std::size_t best = 1;
  double least = std::numeric_limits<double>::max();
  for (std::size_t count = 1; count <= rest.size(); ++count) {
    const auto size = static_cast<double>(joined(rest.first(count)).size());
    const bool ends_paragraph = count == rest.size() || rest[count].opens_paragraph;
    const double miss = std::abs(size - aim) - (ends_paragraph ? paragraph_pull : 0);
    if (miss < least) {
      least = miss;
      best = count;
    }
    if (size > aim + paragraph_pull) break;
  }
  return best;
}

std::int64_t characters_in(std::string_view text) {
  std::int64_t count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

}  // namespace

std::vector<Passage> passages(std::string_view text, bool markdown) {
  std::vector<Passage> found;
  auto counted_to = text.begin();
  std::int64_t counted = 0;
  for (const auto section : markdown ? sections(text) : std::vector{text}) {
    const auto all = sentences(section, usual_size);
    for (std::span rest{all}; !rest.empty();) {
      const auto count = next_passage(rest);
      const auto passage = joined(rest.first(count));
      counted += characters_in({counted_to, passage.begin()});
      counted_to = passage.begin();
      found.push_back({.text = passage, .offset = counted, .length = characters_in(passage)});
      rest = rest.subspan(count);
    }
  }
  return found;
}

}  // namespace pinakes::text
