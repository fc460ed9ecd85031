#pragma once

#include <span>
#include <vector>

namespace pinakes::models {

/// Silero's voice detector, which is built into the program. One follows one stream of sound.
class VoiceDetector {
 public:
  /// 32 ms at 16 kHz.
  static constexpr std::size_t frame_length = 512;

  /// The chance of a voice in each whole frame of `samples`, which follow those of the last call.
  [[nodiscard]] std::vector<float> chances(std::span<const float> samples);

 private:
  /// The end of the last frame, which the network reads again before the next.
  std::vector<float> overlap_ = std::vector<float>(64);
  std::vector<float> hidden_ = std::vector<float>(128);
  std::vector<float> cell_ = std::vector<float>(128);
};

}  // namespace pinakes::models
