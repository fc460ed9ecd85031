#include <algorithm>
#include <cmath>
#include <utility>

#include "decode/recording/track.hpp"

extern "C" {
#include <libavutil/opt.h>
}

namespace pinakes::decode {
namespace {

constexpr int rate = 16'000;
/// Time stamps wobble by less than this. More is a gap or an overlap.
constexpr std::int64_t slack = rate / 10;

class SoundTrack final : public Track {
 public:
  SoundTrack(const Container& container, Seconds from)
      : Track{*container.sound(), container.origin(), from},
        length_{container.stated_length()},
        given_{std::llround(from * rate)} {}

  std::optional<Piece> take() override {
    while (run_.empty() || run_start_ + std::ssize(run_) <= given_) {
      if (const auto frame = next_frame()) {
        resample(*frame);
      } else if (drained() && resampler_) {
        convert(nullptr, 0);
        resampler_.reset();
      } else {
        return std::nullopt;
      }
    }
    Sound sound{static_cast<double>(given_) / rate};
    if (run_start_ > given_) {
      sound.samples.resize(std::min<std::int64_t>(run_start_ - given_, rate));
    } else {
      sound.samples.assign(run_.begin() + (given_ - run_start_), run_.end());
    }
    given_ += std::ssize(sound.samples);
    return sound;
  }

 private:
  void resample(const AVFrame& frame) {
    const bool first = !decoded_until_;
    const Seconds start = time_of(frame, decoded_until_.value_or(0), length_);
    if (!set_up_for(frame)) {
      damaged_ = true;
      return;
    }
    decoded_until_ = start + static_cast<double>(frame.nb_samples) / frame.sample_rate;
    const auto stated = std::llround(start * rate) - swr_get_delay(resampler_.get(), rate);
    convert(frame.extended_data, frame.nb_samples);
    if (first || std::abs(stated - run_start_) > slack) run_start_ = stated;
  }

  /// Makes the next run, which follows the last.
  void convert(std::uint8_t** samples, int count) {
    run_start_ += std::ssize(run_);
    run_.resize(std::max(swr_get_out_samples(resampler_.get(), count), 0));
    auto* to = reinterpret_cast<std::uint8_t*>(run_.data());
    run_.resize(std::max(swr_convert(resampler_.get(), &to, static_cast<int>(run_.size()), samples, count), 0));
    for (float& sample : run_) sample = std::isfinite(sample) ? sample : 0;
  }

  /// A broadcast changes its rate and its channels between programmes.
  bool set_up_for(const AVFrame& frame) {
    const std::tuple shape{frame.sample_rate, frame.format, frame.ch_layout.nb_channels};
    if (resampler_ && shape == shape_) return true;
    shape_ = shape;
    const int channels = frame.ch_layout.nb_channels;
    AVChannelLayout mono{};
    av_channel_layout_default(&mono, 1);
    SwrContext* made = nullptr;
    const int code = swr_alloc_set_opts2(&made, &mono, AV_SAMPLE_FMT_FLT, rate, &frame.ch_layout,
                                         static_cast<AVSampleFormat>(frame.format), frame.sample_rate, 0, nullptr);
    resampler_.reset(made);
    if (code < 0) return false;
    av_opt_set_double(made, "rematrix_maxval", 1, 0);
    // A field recorder's channels are microphones, not loudspeakers, so they count alike.
    if (frame.ch_layout.order != AV_CHANNEL_ORDER_NATIVE) {
      swr_set_matrix(made, std::vector<double>(channels, 1.0 / channels).data(), channels);
    }
    if (swr_init(made) < 0) resampler_.reset();
    return resampler_ != nullptr;
  }

  std::optional<Seconds> length_;
  av::Resampler resampler_;
  std::tuple<int, int, int> shape_;
  std::optional<Seconds> decoded_until_;
  std::vector<float> run_;
  std::int64_t run_start_ = 0;  ///< In samples, as is `given_`.
  std::int64_t given_;
};

}  // namespace

std::unique_ptr<Track> sound_track(const Container& container, Seconds from) {
  return std::make_unique<SoundTrack>(container, from);
}

}  // namespace pinakes::decode
