#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "core/place.hpp"
#include "models/speech/voice.hpp"

namespace pinakes::analyse {

/// Speech between two pauses, with a little of the quiet on each side.
struct Utterance {
  Seconds start = 0;
  std::vector<float> samples;

  [[nodiscard]] TimeSpan at() const;
};

/// Cuts sound into utterances of under 30 s, and drops the rest. Give it all the sound, in order.
class UtteranceCutter {
 public:
  explicit UtteranceCutter(Seconds from) : origin_{from} {}

  /// The utterances that have now ended.
  [[nodiscard]] std::vector<Utterance> hear(std::span<const float> samples);
  [[nodiscard]] std::vector<Utterance> finish();
  /// No utterance still to come starts before this time.
  [[nodiscard]] Seconds decided_until() const;

 private:
  void judge(std::vector<Utterance>& ended);
  void follow(float chance, std::vector<Utterance>& ended);
  void cut(std::size_t end, std::vector<Utterance>& ended);
  void drop(std::size_t frames);

  Seconds origin_;
  models::VoiceDetector detector_;
  std::vector<float> unjudged_;
  /// The frames that have been judged and may still be part of an utterance, and the chance of a voice in each.
  std::deque<float> samples_;
  std::deque<float> chances_;
  std::int64_t dropped_frames_ = 0;
  bool speaking_ = false;
  std::size_t quiet_frames_ = 0;
};

}  // namespace pinakes::analyse
