#pragma once

#include <memory>
#include <new>
#include <string>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

/// Every FFmpeg handle that we own.
namespace pinakes::decode::av {

template <auto free>
struct Free {
  template <class Handle>
  void operator()(Handle* handle) const {
    free(&handle);
  }
};

inline void close_memory(AVIOContext** input) {
  av_freep(static_cast<void*>(&(*input)->buffer));
  avio_context_free(input);
}

using FileInput = std::unique_ptr<AVIOContext, Free<avio_closep>>;
using MemoryInput = std::unique_ptr<AVIOContext, Free<close_memory>>;
using Demuxer = std::unique_ptr<AVFormatContext, Free<avformat_close_input>>;
using Decoder = std::unique_ptr<AVCodecContext, Free<avcodec_free_context>>;
using Packet = std::unique_ptr<AVPacket, Free<av_packet_free>>;
using Frame = std::unique_ptr<AVFrame, Free<av_frame_free>>;
using Scaler = std::unique_ptr<SwsContext, Free<sws_free_context>>;
using Resampler = std::unique_ptr<SwrContext, Free<swr_free>>;

template <class Handle>
Handle* allocated(Handle* handle) {
  if (handle == nullptr) throw std::bad_alloc{};
  return handle;
}

inline Frame new_frame() { return Frame{allocated(av_frame_alloc())}; }

inline std::string reason(int code) {
  std::string text(AV_ERROR_MAX_STRING_SIZE, '\0');
  av_strerror(code, text.data(), text.size());
  text.resize(text.find('\0'));
  return text;
}

/// A tag's value, or nothing but an empty string.
inline std::string tag(const AVDictionary* tags, const char* name) {
  const auto* entry = av_dict_get(tags, name, nullptr, 0);
  return entry != nullptr ? entry->value : "";
}

}  // namespace pinakes::decode::av
