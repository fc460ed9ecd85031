#pragma once

#include <optional>
#include <string>

#include "core/place.hpp"
#include "models/pins.hpp"

namespace pinakes::library {

struct Progress {
  std::int64_t files_done = 0;
  std::int64_t files = 0;
  bool still_looking = false;  ///< `files` is only those found so far.
  std::optional<Seconds> time_left;
  std::optional<models::Download> download;
};

/// Hears what an operation has to say besides its output. Messages may hold any bytes, from files' names.
class Observer {
 public:
  virtual ~Observer() = default;
  /// It comes often.
  virtual void progress(const Progress& progress) = 0;
  virtual void note(const std::string& message) = 0;
  /// One input failed. The operation goes on with the rest.
  virtual void problem(const std::string& message) = 0;
};

}  // namespace pinakes::library
