#pragma once

#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <thread>

#include "jobs/queue.hpp"
#include "pipeline/stages.hpp"

namespace pinakes::pipeline {

/// Runs many jobs at once. Their threads only decode and wait; the models run on the pool.
class Worker {
 public:
  struct Settings {
    std::string name;
    std::function<void()> on_finished = [] {};  ///< Some jobs have ended.
    std::function<jobs::Instant()> clock = std::chrono::system_clock::now;
  };

  Worker(const Storage& storage, models::Inference& inference, Pool& pool, Settings settings);
  /// Stops the jobs in flight, and waits for them.
  ~Worker();

  /// Works until told to stop, or until one of the library's models is replaced.
  void run(const std::stop_token& stop);

 private:
  /// A job in flight. `commit` or `fault` is set when it ends.
  struct Flight : Run {
    Commit commit;
    std::exception_ptr fault;
  };

  void start(jobs::Job job);
  void land(store::Sql& sql, jobs::Queue& queue, Flight& flight);
  void warm_once(models::Role role);
  [[nodiscard]] jobs::Room room() const;

  Workshop workshop_;
  Settings settings_;
  jobs::Room whole_room_;
  std::list<Flight> flights_;

  std::mutex mutex_;
  std::condition_variable_any ended_one_;
  std::vector<Flight*> ended_;
  std::map<models::Role, std::jthread> warming_;
  Pool job_threads_;
};

}  // namespace pinakes::pipeline
