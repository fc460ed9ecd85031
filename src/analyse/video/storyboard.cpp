#include "analyse/video/storyboard.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/boxes.hpp"
#include "decode/picture.hpp"

namespace pinakes::analyse {
namespace {

constexpr int longest_side = 1280;
constexpr std::size_t looks_remembered = 4;
/// An object of a class that only one of several looks shows must be this sure.
constexpr float least_confidence_alone = 0.95F;

/// The share of a frame that may be new before it needs a look of its own. It falls with time, so that a stir does not
/// cost a look each time, yet something small that enters a still scene is seen.
double tolerated_change(Seconds since_look) {
  return std::clamp(0.5 / std::pow(std::max(since_look, 1.0), 1.25), 0.01, 0.25);
}

}  // namespace

Storyboard::Storyboard(Senses& senses, Mark from, int threads)
    : senses_{senses}, mark_{std::move(from)}, most_panels_{static_cast<std::size_t>(threads) + 1} {}

void Storyboard::add(const std::vector<Stretch>& stretches) {
  for (const auto& [at, ends_shot, frames] : stretches) {
    Panel panel{at, ends_shot, {}, {}};
    if (!frames.empty()) {
      // The middle goes first, being the likeliest to stand for all the others.
      const auto& middle = frames[frames.size() / 2];
      panel.samples.push_back(sample(middle));
      for (const auto& frame : frames) {
        if (&frame != &middle) panel.samples.push_back(sample(frame));
      }
      std::ranges::sort(panel.samples, {}, &Sample::time);
      if (const double clear = contrast(middle.luma(sketch_size)); !cover_ || clear > 1.5 * cover_contrast_) {
        cover_ = middle;
        cover_contrast_ = clear;
      }
    }
    if (ends_shot && cover_) {
      senses_.attempt(Analyser::shots,
                      [&] { panel.preview = decode::to_jpeg(cover_->image(fitted(cover_->size(), preview_side))); });
      cover_.reset();
      seen_in_shot_.clear();
    }
    panels_.push_back(std::move(panel));
    while (panels_.size() > most_panels_) record_first();
  }
}

Storyboard::Sample Storyboard::sample(const decode::Frame& frame) {
  ++frames_sampled_;
  const Seconds time = frame.at().start;
  auto sketch = frame.luma(sketch_size);
  Sample best{time, frame.size(), nullptr, {}};
  for (const auto& seen : seen_in_shot_) {
    const auto change = change_between(seen->sketch, sketch);
    if (change.share > tolerated_change(std::abs(time - seen->time))) continue;
    if (!best.seen || change.share < best.change.share) best = {time, frame.size(), seen, change};
  }
  if (best.seen) return best;

  ++looks_;
  const auto image = std::make_shared<const Image>(frame.image(fitted(frame.size(), longest_side)));
  best.seen = std::make_shared<const Seen>(time, std::move(sketch), Look{senses_, image, frame.size()});
  seen_in_shot_.push_back(best.seen);
  if (seen_in_shot_.size() > looks_remembered) seen_in_shot_.pop_front();
  return best;
}

void Storyboard::finish() {
  while (!panels_.empty()) record_first();
}

Storyboard::Mark Storyboard::give(Batch& batch) {
  const auto ready = [](const Sample& sample) { return sample.seen->look.ready(); };
  while (!panels_.empty() && std::ranges::all_of(panels_.front().samples, ready)) record_first();
  batch.findings.append_range(std::exchange(ready_.findings, {}));
  batch.views.append_range(std::exchange(ready_.views, {}));
  return mark_;
}

void Storyboard::record_first() {
  auto [at, ends_shot, samples, preview] = std::move(panels_.front());
  panels_.pop_front();
  for (const auto& sample : samples) {
    const auto sight = sample.seen->look.sight(senses_);
    if (!sight.vector.empty()) accumulate(mark_.shot_sum, sight.vector, at.length() / samples.size());
  }
  // Past a shot's first stretch, one frame that reuses results is enough to say that they still hold.
  if (at.start != mark_.shot_start && !samples.empty()) {
    const Seconds middle = samples[samples.size() / 2].time;
    std::erase_if(samples, [&](const Sample& each) { return each.time != each.seen->time && each.time != middle; });
  }
  for (const auto& sample : samples) {
    ready_.findings.append_range(scene_findings(sample.seen->look.sight(senses_), during({sample.time, sample.time})));
  }
  record_objects(samples);
  mark_.until = at.end;
  if (ends_shot) record_shot(at.end, std::move(preview));
}

void Storyboard::record_objects(const std::vector<Sample>& samples) {
  std::set<const Seen*> looks;
  std::map<std::string, std::set<const Seen*>> witnesses;
  std::set<std::string> sure;
  for (const auto& sample : samples) {
    looks.insert(sample.seen.get());
    for (const auto& [label, box] : sample.seen->look.objects(senses_)) {
      witnesses[label.name].insert(sample.seen.get());
      if (label.confidence >= least_confidence_alone) sure.insert(label.name);
    }
  }
  for (const auto& sample : samples) {
    for (auto object : sample.seen->look.objects(senses_)) {
      if (looks.size() > 1 && witnesses[object.label.name].size() == 1 && !sure.contains(object.label.name)) continue;
      object.box = sample.change.moved(object.box, sample.size);
      if (area(object.box) > 0) ready_.findings.push_back(object_finding(object, during({sample.time, sample.time})));
    }
  }
}

void Storyboard::record_shot(Seconds end, std::string preview) {
  const TimeSpan span{std::exchange(mark_.shot_start, end), end};
  View view{during(span), std::exchange(mark_.shot_sum, {}), std::move(preview)};
  if (span.length() <= 0) return;
  normalise(view.vector);
  if (senses_.active(Analyser::shots)) ready_.findings.push_back({FindingType::shot, Analyser::shots, view.at});
  if (!view.vector.empty() || !view.preview.empty()) ready_.views.push_back(std::move(view));
}

}  // namespace pinakes::analyse
