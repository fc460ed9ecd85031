#include <algorithm>
#include <boost/scope/scope_exit.hpp>
#include <span>

#include "decode/language.hpp"
#include "decode/recording/track.hpp"

namespace pinakes::decode {
namespace {

/// FFmpeg gives every subtitle as an ASS event: eight fields, then text with its styling in braces. Where the source
/// was not ASS, braces with no command in them are the author's own.
std::string plain_text(std::string_view event, bool from_ass) {
  for (int field = 0; field < 8; ++field) event.remove_prefix(event.find(',') + 1);
  const auto skip = [&](std::string_view start) {
    const bool found = event.starts_with(start);
    if (found) event.remove_prefix(start.size());
    return found;
  };
  std::string text;
  bool drawing = false;
  while (!event.empty()) {
    if (event.starts_with(from_ass ? "{" : "{\\") && event.contains('}')) {
      const auto commands = event.substr(0, event.find('}') + 1);
      for (auto at = commands.find("\\p"); at != std::string_view::npos; at = commands.find("\\p", at + 1)) {
        if (const char scale = commands[at + 2]; scale >= '0' && scale <= '9') drawing = scale != '0';
      }
      skip(commands);
    } else if (skip("\\N") || skip("\\n") || skip("\\h") || skip(" ") || skip("\t") || skip("\r") || skip("\n")) {
      if (!text.empty() && text.back() != ' ') text += ' ';
    } else if (skip("\\{{}")) {
      text += '{';
    } else if (skip("\\\u2060")) {
      text += '\\';
    } else {
      if (!drawing) text += event.front();
      event.remove_prefix(1);
    }
  }
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

class CueTrack final : public Track {
 public:
  CueTrack(AVStream& stream, Seconds origin, Seconds from)
      : Track{stream, origin, from}, language_{language_code(av::tag(stream.metadata, "language"))} {}

  std::optional<Piece> take() override {
    while (const auto packet = next_packet()) {
      const auto stated = start_of(*packet, stream_, origin_);
      if (!stated) continue;
      const Seconds start = std::max(*stated, 0.0);
      const Seconds end = std::max(*stated + *seconds(packet->duration, stream_), start);
      if (start < from_) continue;
      Cue cue{{start, end}, text_of(*packet), language_};
      // Styled subtitles draw one line several times, in layers.
      if (cue.text.empty() || (cue.at == last_.at && cue.text == last_.text)) continue;
      return last_ = std::move(cue);
    }
    return std::nullopt;
  }

 private:
  std::string text_of(const AVPacket& packet) {
    AVSubtitle subtitle{};
    const boost::scope::scope_exit free{[&] { avsubtitle_free(&subtitle); }};
    int found = 0;
    damaged_ |= avcodec_decode_subtitle2(decoder_.get(), &subtitle, &found, &packet) < 0;
    std::string text;
    for (const auto* part : std::span{subtitle.rects, subtitle.num_rects}) {
      if (part->ass == nullptr) continue;
      text += (text.empty() ? "" : " ") + plain_text(part->ass, decoder_->codec_id == AV_CODEC_ID_ASS);
    }
    return text;
  }

  std::optional<std::string> language_;
  Cue last_;
};

int read_from(void* source, std::uint8_t* to, int room) {
  auto& rest = *static_cast<std::string_view*>(source);
  const auto count = rest.copy(reinterpret_cast<char*>(to), room);
  rest.remove_prefix(count);
  return count > 0 ? static_cast<int>(count) : AVERROR_EOF;
}

}  // namespace

std::unique_ptr<Track> cue_track(AVStream& stream, Seconds origin, Seconds from) {
  return std::make_unique<CueTrack>(stream, origin, from);
}

std::vector<Cue> cues_in(std::string_view text, const char* format, const std::string& name) {
  constexpr int buffer_size = 1 << 16;
  auto* buffer = static_cast<std::uint8_t*>(av::allocated(av_malloc(buffer_size)));
  const av::MemoryInput input{
      av::allocated(avio_alloc_context(buffer, buffer_size, 0, &text, read_from, nullptr, nullptr))};
  const auto demuxer = open_demuxer(*input, *av_find_input_format(format), name);
  CueTrack track{*demuxer->streams[0], 0, 0};
  for (bool more = true; more;) {
    av::Packet packet{av::allocated(av_packet_alloc())};
    more = av_read_frame(demuxer.get(), packet.get()) >= 0;
    track.give(more ? std::move(packet) : nullptr);
  }
  std::vector<Cue> cues;
  while (auto piece = track.take()) cues.push_back(std::get<Cue>(std::move(*piece)));
  return cues;
}

}  // namespace pinakes::decode
