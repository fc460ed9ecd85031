#pragma once

#include <map>

#include "jobs/presence.hpp"
#include "jobs/queue.hpp"
#include "pipeline/worker_process.hpp"

namespace pinakes::pipeline {

/// Keeps one worker process going, and sees to the jobs of any that crashed, hung or was killed.
class Supervisor {
 public:
  struct Settings {
    /// Starts a worker, once the library's folder and the worker's name are added to it.
    std::vector<std::string> command;
    /// How many seconds of a job's time limit pass in each real one.
    double pace = 1;
  };

  Supervisor(const Storage& storage, Settings settings);

  /// Waits until some jobs have ended, or for a moment at most. Returns the download that is under way, if one is.
  std::optional<models::Download> watch();
  /// Ends the worker, and puts back the jobs that it had.
  void dismiss();

 private:
  using Clock = std::chrono::steady_clock;

  void start_worker();
  void release_the_absent(const std::vector<jobs::Job>& running);
  void time(const std::vector<jobs::Job>& running, Seconds passed);
  void see_to_death(int signal);
  void blame(int crashes, const std::string& error);

  const Storage& storage_;
  Settings settings_;
  std::optional<jobs::Presence> presence_;
  std::optional<WorkerProcess> worker_;
  std::optional<models::Download> download_;
  Clock::time_point last_download_;
  Clock::time_point last_round_;
  std::map<std::int64_t, Seconds> time_used_;
  std::string out_of_memory_kills_;
  int deaths_without_work_ = 0;
  int kills_in_a_row_ = 0;
};

}  // namespace pinakes::pipeline
