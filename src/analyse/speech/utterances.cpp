#include "analyse/speech/utterances.hpp"

#include <algorithm>
#include <utility>

#include "models/roles.hpp"

namespace pinakes::analyse {
namespace {

constexpr auto frame_length = models::VoiceDetector::frame_length;

constexpr std::size_t frames_in(Seconds time) {
  return static_cast<std::size_t>(time * models::sample_rate) / frame_length;
}

// The makers' thresholds: a voice starts over the first, and goes on until it is under the second.
constexpr float starts_voice = 0.5F;
constexpr float keeps_voice = 0.35F;
constexpr auto margin = frames_in(0.2);
constexpr auto least_pause = 2 * margin;
constexpr auto least_voice = frames_in(0.15);
constexpr auto longest = frames_in(28);
/// The detector is quicker on many frames at once.
constexpr auto frames_at_once = frames_in(4);

}  // namespace

TimeSpan Utterance::at() const { return {start, start + static_cast<Seconds>(samples.size()) / models::sample_rate}; }

std::vector<Utterance> UtteranceCutter::hear(std::span<const float> samples) {
  std::vector<Utterance> ended;
  unjudged_.append_range(samples);
  if (unjudged_.size() >= frames_at_once * frame_length) judge(ended);
  return ended;
}

std::vector<Utterance> UtteranceCutter::finish() {
  std::vector<Utterance> ended;
  const auto padding = (frame_length - unjudged_.size() % frame_length) % frame_length;
  const Seconds end = decided_until() + static_cast<Seconds>(samples_.size() + unjudged_.size()) / models::sample_rate;
  unjudged_.resize(unjudged_.size() + padding);
  judge(ended);
  if (speaking_) cut(chances_.size() - quiet_frames_ + std::min(quiet_frames_, margin), ended);
  drop(chances_.size());
  if (!ended.empty() && ended.back().at().end > end) ended.back().samples.resize(ended.back().samples.size() - padding);
  return ended;
}

Seconds UtteranceCutter::decided_until() const {
  return origin_ + static_cast<Seconds>(dropped_frames_) * frame_length / models::sample_rate;
}

void UtteranceCutter::judge(std::vector<Utterance>& ended) {
  auto next = unjudged_.begin();
  for (const float chance : detector_.chances(unjudged_)) {
    samples_.insert(samples_.end(), next, next + frame_length);
    next += frame_length;
    follow(chance, ended);
  }
  unjudged_.erase(unjudged_.begin(), next);
}

void UtteranceCutter::follow(float chance, std::vector<Utterance>& ended) {
  chances_.push_back(chance);
  speaking_ = speaking_ || chance >= starts_voice;
  if (!speaking_) return drop(chances_.size() - std::min(chances_.size(), margin));

  quiet_frames_ = chance < keeps_voice ? quiet_frames_ + 1 : 0;
  if (quiet_frames_ >= least_pause) {
    cut(chances_.size() - quiet_frames_ + margin, ended);
    speaking_ = false;
    quiet_frames_ = 0;
  } else if (chances_.size() >= longest) {
    // Someone who never pauses is cut where the voice is faintest, which is between two words.
    const auto faintest = std::min_element(chances_.begin() + longest / 2, chances_.end() - least_pause);
    cut(faintest - chances_.begin(), ended);
  }
}

void UtteranceCutter::cut(std::size_t end, std::vector<Utterance>& ended) {
  const auto voiced =
      std::count_if(chances_.begin(), chances_.begin() + end, [](float chance) { return chance >= keeps_voice; });
  if (std::cmp_greater_equal(voiced, least_voice)) {
    ended.push_back({decided_until(), {samples_.begin(), samples_.begin() + end * frame_length}});
  }
  drop(end);
}

void UtteranceCutter::drop(std::size_t frames) {
  chances_.erase(chances_.begin(), chances_.begin() + frames);
  samples_.erase(samples_.begin(), samples_.begin() + frames * frame_length);
  dropped_frames_ += static_cast<std::int64_t>(frames);
}

}  // namespace pinakes::analyse
