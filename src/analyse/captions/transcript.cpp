#include "analyse/captions/transcript.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analyse/look.hpp"
#include "core/boxes.hpp"
#include "models/ocr/regions.hpp"
#include "text/script.hpp"

namespace pinakes::analyse {
namespace {

/// The longest that a line may go unseen within one showing.
constexpr Seconds longest_blink = 0.3;
constexpr Seconds longest_gap_moving = 4;

std::u32string letters(const Showing& showing) {
  auto letters = text::code_points(text::folded(showing.text));
  std::erase(letters, U' ');
  return letters;
}

/// The fewest edits that make `part` some stretch of `whole`.
std::size_t edits_within(const std::u32string& part, const std::u32string& whole) {
  std::vector<std::size_t> row(whole.size() + 1);
  for (const auto letter : part) {
    auto diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const auto replaced = diagonal + (letter == whole[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return std::ranges::min(row);
}

/// About how many of its letters are wrong.
double doubt(const Showing& showing) { return (1 - showing.confidence) * letters(showing).size(); }

bool same_line(const Showing& earlier, const Showing& reading, bool lingers) {
  const bool moving = earlier.moving || reading.moving;
  const Seconds gap = reading.at.start - earlier.at.end;
  // A line that was caught while it slid or faded into place has no strokes to be known by.
  lingers = lingers || (earlier.moving && gap <= 1 && share_within(earlier.box, reading.box) > 0.7);
  if (gap > (moving ? longest_gap_moving : lingers ? 1 : longest_blink)) return false;
  if (!meet(earlier.box, reading.box) && (!moving || gap <= 0)) return false;

  auto shorter = letters(earlier);
  auto longer = letters(reading);
  if (shorter.size() > longer.size()) std::swap(shorter, longer);
  const auto edits = edits_within(shorter, longer) + (lingers ? 0 : longer.size() - shorter.size());
  // A line that grows may have been caught halfway through a letter.
  const bool caught = moving || (lingers && longer.size() > shorter.size() + 1);
  // Two sure readings that differ by one letter are of two texts.
  return edits <= std::min(shorter.size() * 0.4, 4 * (doubt(earlier) + doubt(reading)) + (caught ? 1 : 0.2));
}

/// A fuller reading is worth more, unless it is much less sure.
double worth(const Showing& showing) { return letters(showing).size() * std::pow(showing.confidence, 6); }

/// What flits by and is hard to read is a line caught while it changed, or no text at all.
bool credible(const Showing& showing) {
  if (showing.moving && letters(showing).size() < 2) return false;
  return showing.confidence >= (showing.at.length() < 0.75 ? 0.9F : 0.8F);
}

/// Whether two lines lie side by side and come and go together.
bool one_caption(const Showing& a, const Showing& b) {
  const Seconds slack = 0.15 + std::min(1.5, 0.4 * std::min(a.at.length(), b.at.length()));
  const int height = std::min({a.box.width, a.box.height, b.box.width, b.box.height});
  return std::abs(a.at.start - b.at.start) <= slack && std::abs(a.at.end - b.at.end) <= slack &&
         meet(grown(a.box, height / 2), b.box);
}

/// Takes the first showing out, with every other of its caption.
std::vector<Showing> take_caption(std::vector<Showing>& showings) {
  std::vector<Showing> lines{showings.front()};
  showings.erase(showings.begin());
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto taken =
        std::ranges::stable_partition(showings, [&](auto& each) { return !one_caption(lines[i], each); });
    lines.append_range(taken);
    showings.erase(taken.begin(), taken.end());
  }
  return lines;
}

Finding joined(const std::vector<Showing>& lines) {
  std::vector<models::TextRegion> regions;
  regions.reserve(lines.size());
  for (const auto& line : lines) regions.push_back(models::corners(line.box));
  models::TextLine whole{"", 0};
  Box box = lines.front().box;
  TimeSpan at = lines.front().at;
  for (const auto i : models::reading_order(regions)) {
    whole.text += (whole.text.empty() ? "" : " ") + lines[i].text;
    whole.confidence += lines[i].confidence / lines.size();
    box = around(box, lines[i].box);
    at = {std::min(at.start, lines[i].at.start), std::max(at.end, lines[i].at.end)};
  }
  return text_finding(whole, box, during(at));
}

}  // namespace

Transcript::Transcript(std::vector<Showing> open) : open_{std::move(open)} {
  for (const auto& showing : open_) last_id_ = std::max(last_id_, showing.id);
}

int Transcript::add(Showing reading, const std::set<int>& lingering) {
  Showing best = reading;
  TimeSpan at = reading.at;
  std::optional<Showing> latest;
  std::erase_if(open_, [&](const Showing& earlier) {
    if (!same_line(earlier, reading, lingering.contains(earlier.id))) return false;
    if (worth(earlier) >= worth(best)) best = earlier;
    if (!latest || earlier.at.end > latest->at.end) latest = earlier;
    at = {std::min(at.start, earlier.at.start), std::max(at.end, earlier.at.end)};
    return true;
  });
  // A line that is much like the one before it seems by its strokes to have been there all along.
  for (const auto& earlier : open_) {
    const bool replaced = earlier.at.start <= at.start && earlier.at.end < at.end && !earlier.moving;
    if (!latest && replaced && share_within(reading.box, earlier.box) > 0.7)
      at.start = std::max(at.start, earlier.at.end);
  }
  open_.push_back({best.text, best.confidence, best.box, at, reading.moving, latest ? latest->id : ++last_id_});
  return open_.back().id;
}

void Transcript::extend(int id, Seconds end) {
  if (const auto showing = std::ranges::find(open_, id, &Showing::id); showing != open_.end()) {
    showing->at.end = std::max(showing->at.end, end);
  }
}

std::vector<Finding> Transcript::take(Seconds now) {
  const auto over = [&](const Showing& showing) { return showing.at.end + longest_gap_moving < now; };
  std::erase_if(open_, [&](const Showing& showing) { return over(showing) && !credible(showing); });
  std::vector<Finding> findings;
  for (auto rest = std::exchange(open_, {}); !rest.empty();) {
    const auto lines = take_caption(rest);
    if (std::ranges::all_of(lines, over)) {
      findings.push_back(joined(lines));
    } else {
      open_.append_range(lines);
    }
  }
  std::ranges::sort(findings, {},
                    [](const Finding& each) { return std::tuple{each.at.start, each.at.box->y, each.at.box->x}; });
  return findings;
}

}  // namespace pinakes::analyse
