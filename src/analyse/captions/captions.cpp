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
constexpr int search_side = 1024;
constexpr int reading_side = 1920;
/// In pixels of a glimpse.
constexpr int small_print = 16;
constexpr int large_print = 72;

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
  lines_.finish(last_frame_->at().end);
}

Transcript::Mark Captions::give(std::vector<Finding>& findings) {
  findings.append_range(transcript_.take(finished_ ? std::numeric_limits<Seconds>::max() : now_));
  return {now_, transcript_.open()};
}

void Captions::glimpse(const decode::Frame& frame, Seconds time) {
  strokes_.see(time, frame.luma(strokes_.glimpses().empty() ? fitted(frame.size(), glimpse_side) : strokes_.size()));
  image_.reset();
  if (time < from_) return;
  now_ = time;
  lines_.follow(now_);
  if (!strokes_.settled() || now_ < next_search_) return;

  const auto bands = strokes_.fresh_bands();
  double covered = 0;
  for (const Box band : bands) covered += area(band);
  const bool whole = 2 * covered > area(all_of(strokes_.size())) || picture_changed(frame);
  if (!whole && bands.empty()) return;
  next_search_ = now_ + search_spacing;
  if (whole) return search_frame(frame);
  for (const Box band : bands) {
    if (whole_search_time_ < now_) search_band(frame, band, true);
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

const Image& Captions::image_of(const decode::Frame& frame) {
  if (!image_) image_ = frame.image(fitted(frame.size(), reading_side));
  return *image_;
}

void Captions::search_frame(const decode::Frame& frame) {
  whole_search_time_ = now_;
  whole_search_sketch_ = frame.luma(sketch_size);
  ++searches_;
  strokes_.searched(all_of(strokes_.size()));
  const Size size = fitted(frame.size(), search_side);
  for (const auto& region : senses_.ocr().find(frame.image(size))) {
    note(frame, models::placed(region, size, all_of(image_of(frame).size)), true);
  }
}

void Captions::search_band(const decode::Frame& frame, Box band, bool may_widen) {
  const Box whole = all_of(strokes_.size());
  Box reach = lines_.with_changed(band);
  const int margin = band.height / 4 + 8;
  reach = intersection(grown({reach.x - 24, reach.y, reach.width + 48, reach.height}, margin), whole);
  const auto& image = image_of(frame);
  const Box part = intersection(rescaled(reach, strokes_.size(), image.size), all_of(image.size));
  const Size size = scaled(size_of(reach), band.height <= small_print ? 1.5 : 1);
  ++searches_;
  strokes_.searched(band);
  bool found_text = false;
  std::optional<Box> cut_off;
  for (const auto& found : senses_.ocr().glance(resized(cropped(image, part), size))) {
    const Box box = models::bounds(models::placed(found, size, reach), strokes_.size());
    if (!meet(box, band) || lines_.followed(box)) continue;
    // Large letters have few strokes for their size, so the band may hold only part of a title.
    if (std::min(box.width, box.height) > large_print && whole_search_time_ + 1 <= now_) return search_frame(frame);
    const bool cut_across = box.x < reach.x || box.x + box.width > reach.x + reach.width;
    if (!cut_across && share_within(box, reach) > 0.85) {
      found_text = note(frame, models::placed(found, size, part), false) || found_text;
    } else if (2 * intersection(box, band).height > std::min(box.height, band.height)) {
      const Box more = cut_across ? Box{0, box.y, whole.width, box.height} : grown(box, box.height / 2);
      cut_off = intersection(around(cut_off.value_or(band), more), whole);
    }
  }
  if (cut_off && may_widen) return search_band(frame, *cut_off, false);
  if (!found_text) strokes_.grow_wary(band);
}

bool Captions::note(const decode::Frame& frame, const models::TextRegion& region, bool only_chance) {
  senses_.heed_stop();
  const auto& image = image_of(frame);
  const Box box = models::bounds(region, image.size);
  const Box place = intersection(rescaled(box, image.size, strokes_.size()), all_of(strokes_.size()));
  return lines_.note(place, only_chance, [&] {
    ++readings_;
    return senses_.ocr().read(image, region).transform([&](const models::TextLine& line) {
      return Showing{line.text, line.confidence, rescaled(box, image.size, frame.size())};
    });
  });
}

}  // namespace pinakes::analyse
