#include <algorithm>
#include <numeric>

#include "decode/recording/frame.hpp"

extern "C" {
#include <libavutil/pixdesc.h>
}

namespace pinakes::decode {
namespace {

/// Each row of the thumbnail is the mean of this many, spread over its band.
constexpr int rows_taken = 8;

template <class Sample>
void add_row(const std::uint8_t* row, int shift, std::vector<std::uint16_t>& sums) {
  const auto* samples = reinterpret_cast<const Sample*>(row);
  auto* sum = sums.data();
  for (std::size_t x = 0, width = sums.size(); x < width; ++x) {
    sum[x] += sizeof(Sample) == 1 ? samples[x] : samples[x] >> shift;
  }
}

}  // namespace

std::optional<Plane> thumbnail(const AVFrame& frame, Size size) {
  const auto& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
  const auto& luma = format.comp[0];
  const bool wide = luma.depth > 8;
  if ((format.flags & ~AV_PIX_FMT_FLAG_ALPHA) != AV_PIX_FMT_FLAG_PLANAR || luma.step != (wide ? 2 : 1) ||
      frame.width < size.width * 4 || frame.height < size.height * 4) {
    return std::nullopt;
  }
  const bool full_range = frame.color_range == AVCOL_RANGE_JPEG;
  const float black = full_range ? 0 : 16;
  const float gain = full_range ? 1 : 255.F / 219;

  Plane plane{size, std::vector<std::uint8_t>(std::size_t{1} * size.width * size.height)};
  std::vector<int> edges(size.width + 1);
  for (int x = 0; x <= size.width; ++x) edges[x] = static_cast<int>(1L * x * frame.width / size.width);
  std::vector<std::uint16_t> sums(frame.width);
  auto* to = plane.pixels.data();
  for (int y = 0; y < size.height; ++y) {
    std::ranges::fill(sums, 0);
    for (int taken = 0; taken < rows_taken; ++taken) {
      const auto row = (2L * (y * rows_taken + taken) + 1) * frame.height / (2L * rows_taken * size.height);
      const auto* samples = frame.data[0] + row * frame.linesize[0];
      wide ? add_row<std::uint16_t>(samples, luma.shift + luma.depth - 8, sums)
           : add_row<std::uint8_t>(samples, 0, sums);
    }
    for (int x = 0; x < size.width; ++x) {
      const int sum = std::accumulate(sums.begin() + edges[x], sums.begin() + edges[x + 1], 0);
      const float mean = static_cast<float>(sum) / static_cast<float>((edges[x + 1] - edges[x]) * rows_taken);
      *to++ = static_cast<std::uint8_t>(std::clamp((mean - black) * gain + 0.5F, 0.F, 255.F));
    }
  }
  return plane;
}

}  // namespace pinakes::decode
