#pragma once

#include <chrono>
#include <map>

#include "library/observer.hpp"
#include "library/time_left.hpp"

namespace pinakes::library {

/// Shows the files that are coming in side by side as one download, named after the model with most still to come.
class Downloads {
 public:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] Progress after(const models::Download& news, Clock::time_point now = Clock::now());

 private:
  std::map<std::string, std::pair<models::Download, Clock::time_point>> files_;
  Clock::time_point last_news_;
  TimeLeft time_left_;
};

}  // namespace pinakes::library
