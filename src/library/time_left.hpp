#pragma once

#include <algorithm>
#include <optional>

#include "core/place.hpp"

namespace pinakes::library {

/// Turns the queue's guesses at its work into time, by the pace at which this machine has been getting through them.
class TimeLeft {
 public:
  /// Nothing until there is a pace to go by.
  [[nodiscard]] std::optional<Seconds> after(Seconds passed, Seconds cost_left) {
    // The cost rises as files are prepared, and only its falls are work done.
    cost_done_ += std::max(0.0, last_cost_ - cost_left);
    last_cost_ = cost_left;
    if (cost_done_ == 0) return std::nullopt;
    time_taken_ += passed;
    return time_taken_ < 2 ? std::nullopt : std::optional{cost_left * time_taken_ / cost_done_};
  }

 private:
  Seconds last_cost_ = 0;
  Seconds cost_done_ = 0;
  Seconds time_taken_ = 0;
};

}  // namespace pinakes::library
