#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/place.hpp"
#include "decode/recording/ffmpeg.hpp"
#include "decode/recording/timeline.hpp"

namespace pinakes::decode {

/// Demuxes `input` alone: whatever it points to, such as a playlist's entries, stays unopened. Throws
/// `Fault::bad_input`.
[[nodiscard]] av::Demuxer open_demuxer(AVIOContext& input, const AVInputFormat& format, const std::string& name);

/// A video or sound file's streams and packets.
class Container {
 public:
  /// Nothing where the content is not video or sound. Throws `Fault::bad_input` where it is, but cannot be read.
  [[nodiscard]] static std::optional<Container> open(const std::filesystem::path& file);

  [[nodiscard]] AVFormatContext& format() const { return *demuxer_; }
  /// The stream that a player would choose, or null. Cover art is not video.
  [[nodiscard]] AVStream* video() const { return video_; }
  [[nodiscard]] AVStream* sound() const { return sound_; }
  /// Those that hold text.
  [[nodiscard]] const std::vector<AVStream*>& subtitles() const { return subtitles_; }

  /// The time on the file's own clock at which play starts.
  [[nodiscard]] Seconds origin() const { return origin_; }
  /// The length that the file states, if that can be trusted.
  [[nodiscard]] std::optional<Seconds> stated_length() const;

  /// Jumps to a key frame before this time, where that leaves all times as they are.
  void seek(Seconds time);
  /// The next packet of the streams above; null at the end.
  [[nodiscard]] av::Packet read();
  /// Where the packets read so far end.
  [[nodiscard]] Seconds reached() const { return reached_; }
  /// Whether any packet so far was incomplete or unreadable.
  [[nodiscard]] bool damaged() const { return damaged_; }

 private:
  Container(av::FileInput input, av::Demuxer demuxer);
  void close_jump(AVPacket& packet, const AVStream& stream);

  av::FileInput input_;
  av::Demuxer demuxer_;
  AVStream* video_ = nullptr;
  AVStream* sound_ = nullptr;
  std::vector<AVStream*> subtitles_;
  Seconds origin_ = 0;
  Timeline timeline_;
  Seconds reached_ = 0;
  bool damaged_ = false;
};

/// A stream's time stamp, as seconds from `origin`.
[[nodiscard]] std::optional<Seconds> seconds(std::int64_t stamp, const AVStream& stream, Seconds origin = 0);
/// When a packet is played, or else decoded.
[[nodiscard]] std::optional<Seconds> start_of(const AVPacket& packet, const AVStream& stream, Seconds origin);

}  // namespace pinakes::decode
