#include <algorithm>
#include <utility>

#include "decode/recording/frame.hpp"
#include "decode/recording/track.hpp"

extern "C" {
#include <libavutil/cpu.h>
}

namespace pinakes::decode {
namespace {

/// Each further thread adds work in all, and the models want the cores too. So there are only as many as the frame's
/// size calls for, on at most half of the cores.
int threads_for(const AVCodecParameters& codec) {
  constexpr long pixels_per_thread = 300'000;
  const long most = std::clamp(av_cpu_count() / 2, 1, 16);
  return static_cast<int>(std::clamp(1L * codec.width * codec.height / pixels_per_thread, 1L, most));
}

Seconds usual_length(const Container& container) {
  const double rate = av_q2d(av_guess_frame_rate(&container.format(), container.video(), nullptr));
  return rate > 0 ? 1 / rate : 0.04;
}

class FrameTrack final : public Track {
 public:
  FrameTrack(const Container& container, Seconds from)
      : Track{*container.video(), container.origin(), from, threads_for(*container.video()->codecpar)},
        usual_length_{usual_length(container)},
        file_length_{container.stated_length()} {}

  // A frame is on screen until the next one comes, so each is held back until then.
  std::optional<Piece> take() override {
    while (auto frame = next_frame()) {
      auto before = std::exchange(held_, timed(std::move(frame)));
      if (!before) continue;
      before->at.end = held_->at.start;
      if (before->at.end > from_) return Frame{std::move(before)};
    }
    if (drained() && held_ && held_->at.end > from_) return Frame{std::move(held_)};
    return std::nullopt;
  }

 private:
  std::shared_ptr<Frame::State> timed(av::Frame frame) {
    const Seconds length = frame->duration > 0 ? *seconds(frame->duration, stream_) : usual_length_;
    Seconds start = time_of(*frame, held_ ? held_->at.end : 0, file_length_);
    constexpr Seconds briefest = 0.001;
    start = held_ && start <= held_->at.start ? held_->at.start + briefest : std::max(start, 0.0);
    const Size size = shown_size(stream_, frame.get());
    return std::make_shared<Frame::State>(std::move(frame), TimeSpan{start, start + length}, size, turn_of(stream_));
  }

  Seconds usual_length_;
  std::optional<Seconds> file_length_;
  std::shared_ptr<Frame::State> held_;
};

}  // namespace

std::unique_ptr<Track> frame_track(const Container& container, Seconds from) {
  return std::make_unique<FrameTrack>(container, from);
}

}  // namespace pinakes::decode
