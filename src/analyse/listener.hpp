#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "decode/recording.hpp"
#include "models/inference.hpp"

namespace pinakes::analyse {

/// Turns sound into timed sentences. Give it all the sound, in order. Any call may throw for a fault of the model.
class Listener {
 public:
  struct Settings {
    std::optional<std::string> language;
    bool traditional = false;
  };

  struct Heard {
    std::vector<Finding> sentences;
    /// Everything before this time has been given, so a new listener may carry on from it.
    Seconds until = 0;
  };

  /// The speech model is asked for only once a voice is heard.
  Listener(models::Inference& inference, Settings settings, Seconds from);
  ~Listener();

  /// Waits when too much is still being transcribed, which keeps memory flat.
  void hear(const decode::Sound& sound);
  /// What is ready, without waiting.
  [[nodiscard]] Heard take();
  /// The rest, after the last sound.
  [[nodiscard]] Heard finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pinakes::analyse
