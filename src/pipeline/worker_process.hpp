#pragma once

// The two ends of a worker's process. It sends its news to a socket that is its standard input, and ends the
// moment that socket closes, so it cannot outlive its supervisor.

#include <boost/scope/unique_fd.hpp>
#include <chrono>
#include <functional>

#include "models/pins.hpp"
#include "pipeline/storage.hpp"

namespace pinakes::pipeline {

using MakeInference = std::function<std::unique_ptr<models::Inference>(models::Pins&, Pool&, models::OnDownload)>;

/// All that the worker's process does.
[[noreturn]] void be_worker(const std::filesystem::path& library, const std::string& name, const MakeInference& make);

/// The supervisor's end.
class WorkerProcess {
 public:
  struct News {
    std::optional<models::Download> download;
    bool finished_jobs = false;
    bool ended = false;
  };

  /// `command` must lead to `be_worker`. Its first word is the program's path.
  explicit WorkerProcess(const std::vector<std::string>& command);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  /// Returns as soon as there is any.
  [[nodiscard]] News listen(std::chrono::milliseconds longest);
  /// Does not wait. The worker holds nothing that is lost this way.
  void kill() const;
  /// Waits for the end, and returns the signal that caused it, or 0. Throws the fault that the worker gave up on.
  int wait();

 private:
  int id_ = 0;
  boost::scope::unique_fd socket_;
  std::string last_words_;
};

}  // namespace pinakes::pipeline
