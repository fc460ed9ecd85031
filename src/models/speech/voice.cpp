#include "models/speech/voice.hpp"

#include "models/runtime/session.hpp"

namespace pinakes::models {
namespace {

const Session& network() {
  static constexpr unsigned char onnx[] = {
#embed "silero_vad_16k_sequence.onnx"
  };
  static const auto session = Session::from_bytes({reinterpret_cast<const char*>(onnx), sizeof onnx});
  return session;
}

}  // namespace

std::vector<float> VoiceDetector::chances(std::span<const float> samples) {
  std::vector<float> frames;
  std::int64_t count = 0;
  for (; samples.size() >= frame_length; samples = samples.subspan(frame_length), ++count) {
    frames.append_range(overlap_);
    frames.append_range(samples.first(frame_length));
    overlap_.assign_range(samples.first(frame_length).last(overlap_.size()));
  }
  if (count == 0) return {};
  const Shape state{1, 1, std::ssize(hidden_)};
  const auto outputs = network().run(
      {{"input", frames, {count, std::ssize(frames) / count}}, {"h", hidden_, state}, {"c", cell_, state}});
  hidden_.assign_range(outputs.at(1).values);
  cell_.assign_range(outputs.at(2).values);
  return {std::from_range, outputs[0].values};
}

}  // namespace pinakes::models
