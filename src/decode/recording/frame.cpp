#include "decode/recording/frame.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <list>

#include "core/error.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace pinakes::decode {
namespace {

/// Setting a scaler up costs as much as using it, so each thread keeps those for its last few jobs.
SwsContext& scaler_for(const AVFrame& from, const AVFrame& to) {
  using Job = std::array<int, 6>;
  constexpr std::size_t most_kept = 8;
  thread_local std::list<std::pair<Job, av::Scaler>> kept;

  const Job job{from.width, from.height, from.format, to.width, to.height, to.format};
  if (const auto found = std::ranges::find(kept, job, &std::pair<Job, av::Scaler>::first); found != kept.end()) {
    kept.splice(kept.begin(), kept, found);
  } else {
    if (kept.size() == most_kept) kept.pop_back();
    auto& scaler = *kept.emplace_front(job, av::Scaler{av::allocated(sws_alloc_context())}).second;
    scaler.flags = SWS_BILINEAR | SWS_FULL_CHR_H_INT;
    scaler.threads = 1;
  }
  return *kept.front().second;
}

/// The same pixels, described so that the scaler changes only their size and their matrix.
av::Frame source_of(const AVFrame& stored) {
  av::Frame frame{av::allocated(av_frame_clone(&stored))};
  const auto flags = av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame->format))->flags;
  const bool is_yuv = (flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) == 0;
  constexpr std::array known{AVCOL_SPC_BT709,     AVCOL_SPC_FCC,       AVCOL_SPC_BT470BG,
                             AVCOL_SPC_SMPTE170M, AVCOL_SPC_SMPTE240M, AVCOL_SPC_BT2020_NCL};
  if (is_yuv && !std::ranges::contains(known, frame->colorspace)) {
    const bool high_definition = frame->width >= 1280 || frame->height > 576;
    frame->colorspace = frame->color_primaries == AVCOL_PRI_BT2020 ? AVCOL_SPC_BT2020_NCL
                        : high_definition                          ? AVCOL_SPC_BT709
                                                                   : AVCOL_SPC_SMPTE170M;
  }
  frame->color_primaries = AVCOL_PRI_UNSPECIFIED;
  frame->color_trc = AVCOL_TRC_UNSPECIFIED;
  av_frame_side_data_free(&frame->side_data, &frame->nb_side_data);

  // The two fields of an interlaced frame show different moments, so one alone is taken.
  if ((frame->flags & AV_FRAME_FLAG_INTERLACED) != 0 && frame->height >= 4) {
    frame->height = frame->height / 4 * 2;
    for (int& row_step : frame->linesize) row_step *= 2;
  }
  frame->flags &= ~AV_FRAME_FLAG_INTERLACED;
  return frame;
}

std::vector<std::uint8_t> converted(const Frame::State& state, Size size, AVPixelFormat format, int channels) {
  const auto from = source_of(*state.stored);
  const auto to = av::new_frame();
  const Size stored = state.turn.of(size);
  to->width = stored.width;
  to->height = stored.height;
  to->format = format;
  to->color_range = AVCOL_RANGE_JPEG;
  if (channels == 1) to->colorspace = from->colorspace;
  if (const int code = sws_scale_frame(&scaler_for(*from, *to), to.get(), from.get()); code < 0) {
    throw Error{Fault::bad_input, "a frame cannot be converted to {} by {} pixels ({})", size.width, size.height,
                av::reason(code)};
  }
  return upright(to->data[0], to->linesize[0], stored, channels, state.turn);
}

}  // namespace

Turn turn_of(const AVStream& stream) {
  const auto& codec = *stream.codecpar;
  const auto* data =
      av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  if (data == nullptr || data->size < 9 * sizeof(std::int32_t)) return {};
  // A stored point (x, y) is shown at (x·m[0] + y·m[3], x·m[1] + y·m[4]).
  const auto* m = reinterpret_cast<const std::int32_t*>(data->data);
  if (std::abs(std::int64_t{m[1]}) > std::abs(std::int64_t{m[0]})) return {m[1] < 0, m[3] < 0, true};
  return {m[0] < 0, m[4] < 0, false};
}

Size shown_size(AVStream& stream, AVFrame* frame) {
  Size size =
      frame != nullptr ? Size{frame->width, frame->height} : Size{stream.codecpar->width, stream.codecpar->height};
  const double stretch = av_q2d(av_guess_sample_aspect_ratio(nullptr, &stream, frame));
  constexpr double widest_pixel = 8;
  if (stretch > 1 / widest_pixel && stretch < widest_pixel) {
    size.width = std::max(1, static_cast<int>(std::lround(size.width * stretch)));
  }
  return turn_of(stream).of(size);
}

TimeSpan Frame::at() const { return state_->at; }
Size Frame::size() const { return state_->size; }

Image Frame::image(Size size) const {
  Image image{size, converted(*state_, size, AV_PIX_FMT_RGB24, 3)};
  map_to_srgb(image, state_->stored->color_primaries, state_->stored->color_trc);
  return image;
}

Plane Frame::luma(Size size) const {
  if (const auto small = thumbnail(*state_->stored, state_->turn.of(size))) {
    return {size, upright(small->pixels.data(), small->size.width, small->size, 1, state_->turn)};
  }
  return {size, converted(*state_, size, AV_PIX_FMT_GRAY8, 1)};
}

}  // namespace pinakes::decode
