#include "analyse/captions/captions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analyse/video/likeness.hpp"
#include "core/boxes.hpp"
#include "models/ocr/crops.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::analyse {
namespace {

constexpr Seconds glimpse_spacing = 0.125;
constexpr Seconds search_spacing = 0.25;
constexpr Seconds run_up = 1;
constexpr int glimpse_side = 640;
constexpr int band_side = 960;
constexpr int reading_side = 1280;

Seconds first_glimpse_from(Seconds time) { return std::ceil(time / glimpse_spacing) * glimpse_spacing; }

}  // namespace

Captions::Captions(Senses& senses, Transcript::Mark from)
    : senses_{senses},
      from_{from.until},
      transcript_{std::move(from.open)},
      now_{from_},
      next_glimpse_{first_glimpse_from(first_needed())} {}

Seconds Captions::first_needed() const { return std::max(0.0, from_ - run_up); }

void Captions::see(const decode::Frame& frame) {
  last_frame_ = frame;
  // A frame may stay for minutes, as in a screen recording. A second of it tells all there is.
  const auto [start, end] = frame.at();
  next_glimpse_ = std::max(next_glimpse_, first_glimpse_from(start - glimpse_spacing));
  for (; next_glimpse_ < std::min(end, start + 1); next_glimpse_ += glimpse_spacing) glimpse(frame, next_glimpse_);
  next_glimpse_ = std::max(next_glimpse_, first_glimpse_from(end));
}

void Captions::finish() {
  finished_ = true;
  if (!last_frame_) return;
  while (!strokes_.settled()) glimpse(*last_frame_, now_);
  for (const auto& line : lines_) {
    if (!line.gone) transcript_.extend(line.showing, last_frame_->at().end);
  }
}

Transcript::Mark Captions::give(std::vector<Finding>& findings) {
  findings.append_range(transcript_.take(finished_ ? std::numeric_limits<Seconds>::max() : now_));
  return {now_, transcript_.open()};
}

void Captions::glimpse(const decode::Frame& frame, Seconds time) {
  strokes_.see(time, frame.luma(strokes_.glimpses().empty() ? fitted(frame.size(), glimpse_side) : strokes_.size()));
  if (time < from_) return;
  now_ = time;
  follow_lines();
  if (!strokes_.settled() || now_ < next_search_) return;

  const auto bands = strokes_.fresh_bands();
  int rows = 0;
  for (const Box band : bands) rows += band.height;
  const bool whole = 2 * rows > strokes_.size().height || picture_changed(frame);
  if (!whole && bands.empty()) return;
  next_search_ = now_ + search_spacing;
  const auto image = frame.image(fitted(frame.size(), reading_side));
  if (whole) return search_frame(frame, image);
  for (const Box band : bands) search_band(frame, image, band);
}

void Captions::follow_lines() {
  std::erase_if(lines_, [&](const Line& line) { return line.gone && *line.gone + 1 < now_; });
  for (auto& line : lines_) {
    if (line.gone) continue;
    transcript_.extend(line.showing, now_);
    if (line.imprint.holds(strokes_)) continue;
    line.gone = now_;
    if (line.showing != 0) strokes_.forget(line.imprint.box());
  }
}

/// Signs in a moving picture never stand still, so the whole frame is searched too: soon after it has all changed, and
/// later the less of it has.
bool Captions::picture_changed(const decode::Frame& frame) {
  if (whole_search_sketch_.pixels.empty()) return true;
  if (now_ < next_comparison_) return false;
  next_comparison_ = now_ + 0.5;
  const double changed = change_between(whole_search_sketch_, frame.luma(sketch_size)).share;
  return changed * (now_ - whole_search_time_) >= 1.2;
}

void Captions::search_frame(const decode::Frame& frame, const Image& image) {
  whole_search_time_ = now_;
  whole_search_sketch_ = frame.luma(sketch_size);
  ++searches_;
  for (const auto& region : senses_.ocr().find(image)) note(frame, image, region, true);
  strokes_.searched(all_of(strokes_.size()), true);
}

void Captions::search_band(const decode::Frame& frame, const Image& image, Box band) {
  const Box whole = all_of(image.size);
  const Box core = rescaled(band, strokes_.size(), image.size);
  const Box part = intersection(grown(core, core.height / 4 + image.size.height / 40), whole);
  const Size size = scaled(size_of(part), 1.0 * fitted(image.size, band_side).width / image.size.width);
  ++searches_;
  bool found_text = false;
  for (const auto& found : senses_.ocr().find(resized(models::cropped(image, part), size))) {
    const auto region = models::placed(found, size, part);
    const Box box = models::bounds(region, image.size);
    if (share_within(box, part) > 0.9) {
      found_text = note(frame, image, region, false) || found_text;
    } else if (share_within(box, core) > 0.4) {
      // It runs out of the band, being large or vertical.
      return search_frame(frame, image);
    }
  }
  strokes_.searched(band, found_text);
}

/// Reads a region unless it is a line that is being followed, and says whether that gave any text.
bool Captions::note(const decode::Frame& frame, const Image& image, const models::TextRegion& region,
                    bool even_moving) {
  senses_.heed_stop();
  const Box box = models::bounds(region, image.size);
  Imprint imprint{strokes_, intersection(rescaled(box, image.size, strokes_.size()), all_of(strokes_.size()))};
  const Box place = imprint.box();
  const auto followed = [&](const Line& line) {
    const Box known = line.imprint.box();
    const int slack = std::min(place.width, place.height) / 2;
    return !line.gone && share_within(place, known) > 0.5 && around(grown(known, slack), place) == grown(known, slack);
  };
  if ((!imprint.still() && !even_moving) || std::ranges::any_of(lines_, followed)) return false;

  ++readings_;
  const auto read = senses_.ocr().read(image, region);
  int showing = 0;
  if (read) {
    std::set<int> lingering;
    for (const auto& line : lines_) {
      if (line.imprint.lingers_in(strokes_, place)) lingering.insert(line.showing);
    }
    const TimeSpan at{imprint.still() ? imprint.shown_since(strokes_) : now_, now_};
    showing = transcript_.add(
        {read->text, read->confidence, rescaled(box, image.size, frame.size()), at, !imprint.still()}, lingering);
  }
  if (imprint.still()) lines_.push_back({std::move(imprint), showing, {}});
  return read.has_value();
}

}  // namespace pinakes::analyse
