#pragma once

#include <filesystem>
#include <functional>

#include "library/observer.hpp"
#include "library/operations.hpp"

namespace pinakes::library {

/// Takes an operation's outputs, one at a time.
template <class Output>
using Each = std::function<void(const Output&)>;

/// The one API to a library.
class Library {
 public:
  /// Nothing is opened or made until an operation needs it. `worker_command` starts a process that calls `be_worker`
  /// with the two words that are added to it.
  Library(std::filesystem::path folder, std::vector<std::string> worker_command, Access access, Observer& observer)
      : folder_{std::move(folder)}, worker_command_{std::move(worker_command)}, access_{access}, observer_{observer} {}

  /// Throws `Fault::refused` unless the caller has the right that the operation needs.
  template <class Operation>
  void call(const Operation& operation, const Each<typename Operation::Output>& each) {
    require(Operation::about.right, Operation::about.name);
    run(operation, each);
  }

 private:
  void require(Right right, const char* deed) const;

  void run(const Add& add, const Each<Record>& each);
  void run(const List& list, const Each<Record>& each);
  void run(const Show& show, const Each<Record>& each);
  void run(const Remove& remove, const Each<Record>& each);
  void run(const Search& search, const Each<Found>& each);
  void run(const ListJobs& list, const Each<JobReport>& each);
  void run(const RetryJobs& retry, const Each<Record>& each);
  void run(const ListModels& list, const Each<ModelReport>& each);
  void run(const UseModel& use, const Each<ModelReport>& each);
  void run(const ShowSettings& show, const Each<SettingsReport>& each);
  void run(const UseScript& use, const Each<SettingsReport>& each);

  std::filesystem::path folder_;
  std::vector<std::string> worker_command_;
  Access access_;
  Observer& observer_;
};

/// Runs the library's jobs with real models, as a child of the process that is waiting for them.
[[noreturn]] void be_worker(const std::filesystem::path& folder, const std::string& name);

}  // namespace pinakes::library
