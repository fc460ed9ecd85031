#pragma once

#include <chrono>

#include "library/observer.hpp"

namespace pinakes::cli {

/// Results on standard output; messages and progress on standard error. On a terminal the progress is one line that
/// changes, and elsewhere a plain line now and then.
class Console final : public library::Observer {
 public:
  Console();

  /// One line of the results.
  void print(const std::string& line);
  /// Throws if the results could not all be written.
  void finish();

  void progress(const library::Progress& progress) override;
  void note(const std::string& message) override;
  void problem(const std::string& message) override;

  [[nodiscard]] bool had_problems() const { return had_problems_; }

 private:
  void wipe();

  bool on_terminal_;
  bool progress_showing_ = false;
  bool had_problems_ = false;
  std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
};

[[nodiscard]] std::string progress_line(const library::Progress& progress);

}  // namespace pinakes::cli
