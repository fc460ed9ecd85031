#pragma once

#include "decode/recording.hpp"
#include "decode/recording/ffmpeg.hpp"
#include "decode/turn.hpp"

namespace pinakes::decode {

struct Frame::State {
  av::Frame stored;
  TimeSpan at;
  Size size;
  Turn turn;
};

[[nodiscard]] Turn turn_of(const AVStream& stream);
/// The upright size, in square pixels, of a frame or else of its stream.
[[nodiscard]] Size shown_size(AVStream& stream, AVFrame* frame);

/// A far smaller copy of the brightness, made from a sample of the rows. Nothing for a pixel format, or a size, that
/// needs a real scaler.
[[nodiscard]] std::optional<Plane> thumbnail(const AVFrame& frame, Size size);

/// Brings HDR and wide-gamut colours, given as a frame's red, green and blue, into sRGB. Others stay as they are.
void map_to_srgb(Image& image, AVColorPrimaries primaries, AVColorTransferCharacteristic transfer);

}  // namespace pinakes::decode
