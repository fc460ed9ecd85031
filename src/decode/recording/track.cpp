#include "decode/recording/track.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "decode/limits.hpp"

namespace pinakes::decode {
namespace {

/// Frames are stored out of order, and a sound decoder needs a few packets to settle.
constexpr Seconds run_up = 1;
constexpr std::size_t most_waiting = 1000;
/// A stated length may leave out the last frame, however late that comes.
constexpr Seconds overrun = 60;
/// In a file that does not state its length.
constexpr Seconds longest_gap = 3600;

}  // namespace

Track::Track(AVStream& stream, Seconds origin, Seconds from, int threads)
    : stream_{stream}, origin_{origin}, from_{from} {
  const auto* codec = avcodec_find_decoder(stream.codecpar->codec_id);
  decoder_.reset(av::allocated(avcodec_alloc_context3(codec)));
  int code = avcodec_parameters_to_context(decoder_.get(), stream.codecpar);
  decoder_->pkt_timebase = stream.time_base;
  decoder_->max_pixels = most_pixels;
  decoder_->thread_count = threads;
  if (code >= 0) code = avcodec_open2(decoder_.get(), codec, nullptr);
  if (code < 0) {
    throw Error{Fault::bad_input, "its {} stream cannot be decoded ({})", avcodec_get_name(stream.codecpar->codec_id),
                av::reason(code)};
  }
}

void Track::give(av::Packet packet) {
  if (!packet) {
    arrived_ = ended_ = true;
    return;
  }
  if (!arrived_) {
    const auto start = start_of(*packet, stream_, origin_);
    // Without times in the file, a frame's time comes from counting all those before it.
    arrived_ = !start || *start > from_ - run_up || waiting_.size() >= most_waiting;
    if (!arrived_ && (packet->flags & AV_PKT_FLAG_KEY) != 0) waiting_.clear();
  }
  // An empty packet would tell the decoder that the stream is over.
  if (packet->size > 0) waiting_.push_back(std::move(packet));
}

Seconds Track::time_of(const AVFrame& frame, Seconds expected, std::optional<Seconds> length) const {
  const Seconds stated = seconds(frame.best_effort_timestamp, stream_, origin_).value_or(expected);
  const Seconds latest = std::max({expected, from_, length.value_or(0)}) + (length ? overrun : longest_gap);
  return stated > latest ? expected : stated;
}

av::Packet Track::next_packet() {
  if (!arrived_ || waiting_.empty()) return nullptr;
  auto packet = std::move(waiting_.front());
  waiting_.pop_front();
  return packet;
}

av::Frame Track::next_frame() {
  auto frame = av::new_frame();
  // A stream that was joined in the middle starts with frames that cannot be decoded, and that is no damage.
  const auto note = [&](bool fault) { damaged_ |= fault && decoded_any_; };
  while (!drained_) {
    const int code = avcodec_receive_frame(decoder_.get(), frame.get());
    if (code >= 0) {
      note(frame->decode_error_flags != 0);
      decoded_any_ = true;
      return frame;
    }
    note(code != AVERROR(EAGAIN) && code != AVERROR_EOF);
    const auto packet = next_packet();
    if (!packet && !ended_) break;
    const int sent = avcodec_send_packet(decoder_.get(), packet.get());
    drained_ = code == AVERROR_EOF || (sent == AVERROR_EOF && code == AVERROR(EAGAIN));
    note(sent < 0 && sent != AVERROR_EOF);
  }
  return nullptr;
}

}  // namespace pinakes::decode
