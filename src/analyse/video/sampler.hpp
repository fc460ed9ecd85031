#pragma once

#include <deque>
#include <vector>

#include "analyse/shots.hpp"
#include "decode/recording.hpp"

namespace pinakes::analyse {

/// A shot, or a few seconds of a long one, and the frames that stand for it.
struct Stretch {
  TimeSpan at;
  bool ends_shot = false;
  std::vector<decode::Frame> samples;  ///< In order: at least three, unless it has fewer frames.
};

/// Cuts a video into stretches and picks their frames. Give it every frame, in the order shown; it holds only a few.
class Sampler {
 public:
  /// The first stretch starts at `from`.
  explicit Sampler(Seconds from);

  /// Frames from here on are needed to find the same shots as a sampler that saw the whole video.
  [[nodiscard]] Seconds first_needed() const;
  /// The stretches that are now complete, in order.
  [[nodiscard]] std::vector<Stretch> see(const decode::Frame& frame);
  [[nodiscard]] std::vector<Stretch> finish();

 private:
  struct Candidate {
    decode::Frame frame;
    bool mixed = false;  ///< It shows two shots at once.

    [[nodiscard]] Seconds time() const { return frame.at().start; }
  };

  void consider(const decode::Frame& frame, decode::Plane thumbnail);
  std::vector<Stretch> advance(const std::vector<Seconds>& starts, Seconds decided);
  void admit(Seconds until);
  Stretch close(Seconds end, bool ends_shot);

  Seconds from_;
  ShotDetector detector_;
  Seconds start_;  ///< Of the stretch under way.
  Seconds end_;    ///< Of the newest frame.
  std::deque<Candidate> undecided_;
  std::vector<Candidate> candidates_;  ///< Of the stretch under way.
  decode::Plane last_thumbnail_;
  double last_difference_ = 0;
  int frames_owed_ = 0;
  Seconds next_candidate_ = 0;
};

}  // namespace pinakes::analyse
