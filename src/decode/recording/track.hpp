#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <variant>

#include "decode/recording.hpp"
#include "decode/recording/container.hpp"

namespace pinakes::decode {

using Piece = std::variant<Frame, Sound, Cue>;

/// Decodes one stream from a time on.
class Track {
 public:
  virtual ~Track() = default;

  /// The stream's next packet, or null after its last. Those before the track's time are mostly not decoded.
  void give(av::Packet packet);
  /// Nothing until more is given.
  [[nodiscard]] virtual std::optional<Piece> take() = 0;

  [[nodiscard]] bool damaged() const { return damaged_; }
  [[nodiscard]] bool decoded_any() const { return decoded_any_; }

 protected:
  /// Throws `Fault::bad_input` where the decoder refuses the stream.
  Track(AVStream& stream, Seconds origin, Seconds from, int threads = 1);

  /// The next packet to decode, or null.
  [[nodiscard]] av::Packet next_packet();
  /// The next frame of pictures or samples that the packets given so far hold, or null.
  [[nodiscard]] av::Frame next_frame();
  /// The time that a frame states, or else the one expected. One far past the file's end is broken, and not believed.
  [[nodiscard]] Seconds time_of(const AVFrame& frame, Seconds expected, std::optional<Seconds> length) const;
  [[nodiscard]] bool drained() const { return drained_; }

  AVStream& stream_;
  Seconds origin_;
  Seconds from_;
  av::Decoder decoder_;
  bool damaged_ = false;

 private:
  std::deque<av::Packet> waiting_;
  bool arrived_ = false;  ///< Until then, `waiting_` holds the packets since the last key frame.
  bool ended_ = false;
  bool drained_ = false;
  bool decoded_any_ = false;
};

[[nodiscard]] std::unique_ptr<Track> frame_track(const Container& container, Seconds from);
[[nodiscard]] std::unique_ptr<Track> sound_track(const Container& container, Seconds from);
/// Telemetry comes out as cues too.
[[nodiscard]] std::unique_ptr<Track> cue_track(AVStream& stream, Seconds origin, Seconds from);

/// The cues of an SRT, WebVTT or ASS file's text, given FFmpeg's name for its format.
[[nodiscard]] std::vector<Cue> cues_in(std::string_view text, const char* format, const std::string& name);

}  // namespace pinakes::decode
