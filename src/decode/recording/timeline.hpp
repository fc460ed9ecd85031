#pragma once

#include <map>
#include <optional>

#include "core/place.hpp"

namespace pinakes::decode {

/// Closes the jumps in a broadcast stream's clock, as left by splices and by files joined end to end.
class Timeline {
 public:
  /// What to add to the time of this stream's next packet.
  [[nodiscard]] Seconds correction(int stream, TimeSpan packet);
  /// The correction for streams too sparse to show a jump themselves.
  [[nodiscard]] Seconds latest() const { return latest_; }

 private:
  struct Clock {
    Seconds correction = 0;
    std::optional<Seconds> expected;
  };

  std::map<int, Clock> clocks_;
  Seconds latest_ = 0;
  Seconds reached_ = 0;
};

}  // namespace pinakes::decode
