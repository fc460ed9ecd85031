#include "core/image.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/error.hpp"

extern "C" {
#include <libavutil/frame.h>
#include <libswscale/swscale.h>
}

namespace pinakes {
namespace {

using Frame = std::unique_ptr<AVFrame, decltype([](AVFrame* frame) { av_frame_free(&frame); })>;
using Scaler = std::unique_ptr<SwsContext, decltype([](SwsContext* scaler) { sws_freeContext(scaler); })>;

// The scaler's vector code reads and writes past the end of a row, so it gets padded frames and not our own pixels.
Frame padded_frame(Size size) {
  Frame frame{av_frame_alloc()};
  frame->format = AV_PIX_FMT_RGB24;
  frame->width = size.width;
  frame->height = size.height;
  if (av_frame_get_buffer(frame.get(), 0) < 0) {
    throw Error{Fault::bad_input, "a picture of {} by {} pixels cannot be held", size.width, size.height};
  }
  return frame;
}

void copy_rows(const std::uint8_t* from, std::ptrdiff_t from_step, std::uint8_t* to, std::ptrdiff_t to_step,
               Size size) {
  for (int y = 0; y < size.height; ++y) std::copy_n(from + y * from_step, size.width * 3, to + y * to_step);
}

}  // namespace

Image resized(const Image& image, Size size) {
  if (size == image.size) return image;
  const Frame from = padded_frame(image.size);
  const Frame to = padded_frame(size);
  const Scaler scaler{sws_getContext(from->width, from->height, AV_PIX_FMT_RGB24, to->width, to->height,
                                     AV_PIX_FMT_RGB24, SWS_BILINEAR | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, nullptr,
                                     nullptr, nullptr)};
  if (!scaler) throw Error{Fault::bad_input, "a picture cannot be scaled to {} by {}", size.width, size.height};
  copy_rows(image.pixels.data(), image.size.width * 3L, from->data[0], from->linesize[0], image.size);
  sws_scale(scaler.get(), from->data, from->linesize, 0, from->height, to->data, to->linesize);
  Image result{size, std::vector<std::uint8_t>(3UL * size.width * size.height)};
  copy_rows(to->data[0], to->linesize[0], result.pixels.data(), size.width * 3L, size);
  return result;
}

Image cropped(const Image& image, Box part) {
  Image result{{part.width, part.height}, {}};
  result.pixels.reserve(3UL * part.width * part.height);
  for (int y = part.y; y < part.y + part.height; ++y) {
    const auto row = image.pixels.begin() + 3L * (y * image.size.width + part.x);
    result.pixels.insert(result.pixels.end(), row, row + 3L * part.width);
  }
  return result;
}

Size scaled(Size size, double factor) {
  const auto side = [&](int length) { return std::max(1, static_cast<int>(std::lround(length * factor))); };
  return {side(size.width), side(size.height)};
}

Size fitted(Size size, int longest) {
  return scaled(size, std::min(1.0, static_cast<double>(longest) / std::max(size.width, size.height)));
}

Box rescaled(Box box, Size from, Size to) {
  const auto across = [&](int x) { return static_cast<int>(std::lround(1.0 * x * to.width / from.width)); };
  const auto down = [&](int y) { return static_cast<int>(std::lround(1.0 * y * to.height / from.height)); };
  return {across(box.x), down(box.y), across(box.x + box.width) - across(box.x),
          down(box.y + box.height) - down(box.y)};
}

}  // namespace pinakes
