#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "core/place.hpp"
#include "core/pool.hpp"

namespace pinakes::jobs {

BOOST_DEFINE_ENUM_CLASS(Stage, prepare, analyse, catalogue, index)
BOOST_DEFINE_ENUM_CLASS(Status, waiting, running, dead)

using Instant = std::chrono::system_clock::time_point;

/// A passing fault is tried this many times in all.
constexpr int most_tries = 3;
/// A job is dead once it has killed its worker this many times, while alone and without getting further.
constexpr int most_crashes = 2;
constexpr std::chrono::seconds lease_length{30};
constexpr Seconds usual_limit = 30 * 60;

/// The highest priority goes first and, within it, the lowest turn.
struct Urgency {
  int priority = 0;
  std::int64_t turn = 0;
};

/// What is to be done. A subject has at most one job.
struct Ticket {
  Stage stage{};
  std::string subject;  ///< An item to prepare or index; a content to analyse or catalogue.
  Urgency urgency;
  Lane lane = Lane::light;
  int weight = 1;               ///< How much of a worker's room in that lane it takes.
  Seconds cost = 0;             ///< A guess at the work, for the time left.
  Seconds limit = usual_limit;  ///< It has overrun after this long.
  int failures = 0;             ///< Passing faults so far. Each lengthens the wait before the next try.

  [[nodiscard]] bool is_last_try() const { return failures + 1 >= most_tries; }
};

struct Job : Ticket {
  std::int64_t id = 0;
  int attempt = 0;  ///< Rises with each claim. Only the holder of the latest can change the job.
  Status status{};
  std::string worker;
  double progress = 0;
  int crashes = 0;
  std::string error;
};

}  // namespace pinakes::jobs
