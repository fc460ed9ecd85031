#include "decode/recording/container.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>
#include <string_view>

#include "core/error.hpp"

extern "C" {
#include <libavutil/avstring.h>
#include <libavutil/opt.h>
}

namespace pinakes::decode {
namespace {

constexpr int most_bad_reads = 100;

void silence_ffmpeg() {
  static std::once_flag once;
  std::call_once(once, av_log_set_level, AV_LOG_QUIET);
}

/// FFmpeg also makes video of still pictures, text art, scripts and lists of other files.
bool holds_recordings(const AVInputFormat& format) {
  constexpr auto others =
      "image2,gif,apng,ico,fits,tty,bin,xbin,adf,idf,concat,hls,dash,imf,sdp,vobsub,sbg,ffmetadata,alias_pix";
  return !std::string_view{format.name}.ends_with("_pipe") && av_match_name(format.name, others) == 0;
}

/// Formats with no header are guessed at, and plain zeros pass for some. Only the common ones get the benefit of the
/// doubt, which a short clip or an MP3 behind a huge cover picture needs.
bool is_certain(const AVInputFormat& format, int score) {
  const bool common = av_match_name(format.name, "mp3,aac,ac3,eac3,amr,mpeg,mpegts,dv") != 0;
  return score > AVPROBE_SCORE_RETRY || (common && score >= AVPROBE_SCORE_RETRY - 1);
}

AVStream* best_stream(AVFormatContext& format, AVMediaType type) {
  const auto rank = [&](const AVStream* stream) {
    const auto& codec = *stream->codecpar;
    const bool usable = codec.codec_type == type && (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0 &&
                        (codec.width > 0 || codec.sample_rate > 0) && avcodec_find_decoder(codec.codec_id) != nullptr;
    return std::tuple{usable, stream->disposition & AV_DISPOSITION_DEFAULT, 1L * codec.width * codec.height};
  };
  const std::span streams{format.streams, format.nb_streams};
  const auto best = std::ranges::max_element(streams, {}, rank);
  return best != streams.end() && std::get<0>(rank(*best)) ? *best : nullptr;
}

bool holds_text(const AVStream& stream) {
  const auto* codec = avcodec_descriptor_get(stream.codecpar->codec_id);
  return codec != nullptr && (codec->props & AV_CODEC_PROP_TEXT_SUB) != 0 && avcodec_find_decoder(codec->id) != nullptr;
}

bool clock_may_jump(const AVFormatContext& format) { return (format.iformat->flags & AVFMT_TS_DISCONT) != 0; }

}  // namespace

std::optional<Seconds> seconds(std::int64_t stamp, const AVStream& stream, Seconds origin) {
  if (stamp == AV_NOPTS_VALUE) return std::nullopt;
  return static_cast<double>(stamp) * stream.time_base.num / stream.time_base.den - origin;
}

std::optional<Seconds> start_of(const AVPacket& packet, const AVStream& stream, Seconds origin) {
  return seconds(packet.pts != AV_NOPTS_VALUE ? packet.pts : packet.dts, stream, origin);
}

av::Demuxer open_demuxer(AVIOContext& input, const AVInputFormat& format, const std::string& name) {
  silence_ffmpeg();
  auto* demuxer = av::allocated(avformat_alloc_context());
  demuxer->pb = &input;
  av_opt_set(demuxer, "protocol_whitelist", "none", 0);
  AVDictionary* options = nullptr;
  av_dict_set(&options, "export_xmp", "1", 0);
  const int code = avformat_open_input(&demuxer, "", &format, &options);
  av_dict_free(&options);
  if (code >= 0) return av::Demuxer{demuxer};
  if (av_match_name("mp4", format.name) != 0) {
    throw Error{Fault::bad_input, "{} is corrupt or cut short: the index of its frames is missing or damaged", name};
  }
  throw Error{Fault::bad_input, "{} is corrupt or cut short: its header cannot be read ({})", name, av::reason(code)};
}

std::optional<Container> Container::open(const std::filesystem::path& file) {
  silence_ffmpeg();
  AVIOContext* opened = nullptr;
  if (const int code = avio_open(&opened, ("file:" + file.string()).c_str(), AVIO_FLAG_READ); code < 0) {
    throw Error{Fault::bad_input, "cannot read {}: {}", file.string(), av::reason(code)};
  }
  av::FileInput input{opened};
  // FFmpeg is not told the name, so the extension has no say.
  const AVInputFormat* format = nullptr;
  const int score = av_probe_input_buffer2(opened, &format, "", nullptr, 0, 0);
  if (score < 0 || !is_certain(*format, score) || !holds_recordings(*format)) return std::nullopt;
  auto demuxer = open_demuxer(*opened, *format, file.filename().string());
  // What this fails to learn leaves a stream without a size or a rate, which is then not chosen.
  avformat_find_stream_info(demuxer.get(), nullptr);
  Container container{std::move(input), std::move(demuxer)};
  if (container.video_ != nullptr || container.sound_ != nullptr) return container;
  const std::span streams{container.format().streams, container.format().nb_streams};
  if (!streams.empty() && std::ranges::all_of(streams, [](const AVStream* stream) {
        return stream->codecpar->codec_type == AVMEDIA_TYPE_SUBTITLE;
      })) {
    return std::nullopt;
  }
  throw Error{Fault::bad_input, "{} holds no video or sound that can be decoded; it is corrupt, or its codec unknown",
              file.filename().string()};
}

Container::Container(av::FileInput input, av::Demuxer demuxer)
    : input_{std::move(input)},
      demuxer_{std::move(demuxer)},
      video_{best_stream(*demuxer_, AVMEDIA_TYPE_VIDEO)},
      sound_{best_stream(*demuxer_, AVMEDIA_TYPE_AUDIO)} {
  std::optional<Seconds> first;
  for (auto* stream : std::span{demuxer_->streams, demuxer_->nb_streams}) {
    if (stream == video_ || stream == sound_) {
      if (const auto start = seconds(stream->start_time, *stream)) first = std::min(*start, first.value_or(*start));
    } else if (holds_text(*stream)) {
      subtitles_.push_back(stream);
    }
  }
  origin_ = first.value_or(0);
}

std::optional<Seconds> Container::stated_length() const {
  if (clock_may_jump(*demuxer_) || demuxer_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE ||
      demuxer_->duration <= 0) {
    return std::nullopt;
  }
  // Matroska and its like give no stream a length, and count the file's from zero however late it starts.
  const Seconds whole = static_cast<double>(demuxer_->duration) / AV_TIME_BASE;
  Seconds end = 0;
  for (const auto* stream : {video_, sound_}) {
    if (stream == nullptr) continue;
    if (stream->duration <= 0) return whole > origin_ ? whole - origin_ : whole;
    // FFmpeg shortens the length of an AVI that was cut off, but leaves its count of frames.
    const bool counted = stream == video_ && av_match_name("avi", demuxer_->iformat->name) != 0;
    const auto length = std::max(stream->duration, counted ? stream->nb_frames : 0);
    end = std::max(end, seconds(stream->start_time, *stream, origin_).value_or(0) + *seconds(length, *stream));
  }
  return end;
}

void Container::seek(Seconds time) {
  // Elsewhere a packet's time is known only from all those before it, so they are read, though not decoded.
  if (time <= 0 || video_ == nullptr || av_match_list(demuxer_->iformat->name, "mp4,matroska,mxf", ',') <= 0) return;
  const auto stamp = std::llround((time + origin_) / av_q2d(video_->time_base));
  av_seek_frame(demuxer_.get(), video_->index, stamp, AVSEEK_FLAG_BACKWARD);
}

av::Packet Container::read() {
  av::Packet packet{av::allocated(av_packet_alloc())};
  for (int bad_reads = 0; bad_reads < most_bad_reads; av_packet_unref(packet.get())) {
    const int code = av_read_frame(demuxer_.get(), packet.get());
    if (code == AVERROR_EOF) break;
    if (code < 0) {
      damaged_ |= code != AVERROR(EAGAIN);
      ++bad_reads;
      continue;
    }
    auto* stream = demuxer_->streams[packet->stream_index];
    if (stream != video_ && stream != sound_ && !std::ranges::contains(subtitles_, stream)) continue;
    if (clock_may_jump(*demuxer_)) close_jump(*packet, *stream);
    // Plain samples end in a short packet whenever their writer did not know the length beforehand.
    const bool plain_samples = av_get_exact_bits_per_sample(stream->codecpar->codec_id) > 0;
    damaged_ |= (packet->flags & AV_PKT_FLAG_CORRUPT) != 0 && !plain_samples && !clock_may_jump(*demuxer_);
    const auto start = start_of(*packet, *stream, origin_).value_or(reached_);
    reached_ = std::max(reached_, start + *seconds(packet->duration, *stream));
    return packet;
  }
  return nullptr;
}

void Container::close_jump(AVPacket& packet, const AVStream& stream) {
  const auto start = seconds(packet.dts, stream);
  const auto correction = start && (&stream == video_ || &stream == sound_)
                              ? timeline_.correction(stream.index, {*start, *start + *seconds(packet.duration, stream)})
                              : timeline_.latest();
  for (auto* stamp : {&packet.pts, &packet.dts}) {
    if (*stamp != AV_NOPTS_VALUE) *stamp += std::llround(correction / av_q2d(stream.time_base));
  }
}

}  // namespace pinakes::decode
