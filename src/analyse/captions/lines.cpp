#include "analyse/captions/lines.hpp"

#include <algorithm>

#include "core/boxes.hpp"

namespace pinakes::analyse {
namespace {

constexpr Seconds remembered = 1;
/// Until then, the characters that changed in a line do not yet stand still.
constexpr Seconds settling = 0.2;
constexpr float sure = 0.97F;

/// Whether a box could be part of a line: not much thinner, and reaching past it by less than part of a character.
bool covers(Box line, Box box) {
  const int thickness = std::min(box.width, box.height);
  const int line_thickness = std::min(line.width, line.height);
  const int slack = std::min(thickness, line_thickness) / 3 + 1;
  return 3 * thickness > line_thickness && share_within(box, line) > 0.6 &&
         intersection(box, grown(line, slack)) == box;
}

bool same_place(Box a, Box b) { return covers(a, b) && covers(b, a); }

}  // namespace

void Lines::follow(Seconds now) {
  now_ = now;
  std::erase_if(lines_, [&](const Line& line) { return line.gone && *line.gone + remembered < now; });
  finish(now);
  for (auto& line : lines_) {
    if (line.gone || line.imprint.holds(strokes_, line.well_read)) continue;
    line.gone = now;
    if (line.showing != 0) strokes_.forget(line.imprint.box());
  }
}

void Lines::finish(Seconds end) {
  for (const auto& line : lines_) {
    if (!line.gone) transcript_.extend(*line.showing, end);
  }
}

Box Lines::with_changed(Box band) const {
  Box reach = band;
  for (const auto& line : lines_) {
    if (line.gone && line.showing > 0 && meet(line.imprint.box(), band)) reach = around(reach, line.imprint.box());
  }
  return reach;
}

bool Lines::followed(Box place) const {
  return std::ranges::any_of(lines_, [&](const Line& line) {
    // What could not be read may be a cloud, with a title about to appear in it.
    return !line.gone && (line.showing == 0 ? same_place : covers)(line.imprint.box(), place);
  });
}

/// The line, already read, of which this says nothing new: it trembles in the same place, or is being wiped away.
const Lines::Line* Lines::known_as(const Imprint& found) const {
  const Box place = found.box();
  const auto known = std::ranges::find_if(lines_, [&](const Line& line) {
    const Box box = line.imprint.box();
    if (!line.showing || !covers(box, place) || !line.imprint.lingers_in(strokes_, place)) return false;
    if (!found.still()) return same_place(box, place);
    return line.well_read && box.width > place.width + place.height;
  });
  return known == lines_.end() ? nullptr : &*known;
}

bool Lines::note(Box place, bool only_chance, const std::function<std::optional<Showing>()>& read) {
  if (followed(place)) return false;
  const auto just_changed = [&](const Line& line) {
    return line.gone && line.imprint.still() && now_ - *line.gone < settling && covers(line.imprint.box(), place);
  };
  if (std::ranges::any_of(lines_, just_changed)) {
    strokes_.forget(place);
    return false;
  }
  Line line{Imprint{strokes_, place}};
  const bool moving = !line.imprint.still();
  const bool found_before =
      std::ranges::any_of(lines_, [&](const Line& each) { return same_place(each.imprint.box(), place); });
  if (moving) {
    line.gone = now_;
    // It may be about to stand still.
    strokes_.forget(place);
  }

  std::optional<Showing> reading;
  if (const auto* known = known_as(line.imprint)) {
    line.showing = known->showing;
    line.well_read = known->well_read;
    transcript_.extend(*line.showing, now_);
  } else if (!moving || only_chance || found_before) {
    line.showing = 0;
    reading = read();
  }
  if (reading) {
    std::set<int> lingering;
    for (const auto& each : lines_) {
      if (each.showing && each.imprint.lingers_in(strokes_, place)) lingering.insert(*each.showing);
    }
    reading->at = {moving ? now_ : line.imprint.shown_since(strokes_), now_};
    reading->moving = moving;
    line.well_read = reading->confidence >= sure;
    line.showing = transcript_.add(*reading, lingering);
  }
  lines_.push_back(std::move(line));
  return reading.has_value();
}

}  // namespace pinakes::analyse
