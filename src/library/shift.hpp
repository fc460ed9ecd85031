#pragma once

#include <functional>
#include <map>

#include "library/library.hpp"
#include "pipeline/storage.hpp"

namespace pinakes::library {

/// How many items came to each end.
struct Tally {
  std::int64_t done = 0;
  std::int64_t failed = 0;
  std::int64_t skipped = 0;
  /// For each thing that records were made without, and why: how many.
  std::map<std::pair<std::string, std::string>, std::int64_t> lacking;
};

/// A spell of work on the queue, for a command that returns only when its part is done.
class Shift {
 public:
  Shift(const pipeline::Storage& storage, std::vector<std::string> worker_command, Observer& observer,
        int priority = 0);

  /// For this command's jobs. Someone is waiting for them, so they go before earlier ones of the same priority.
  [[nodiscard]] jobs::Urgency urgency() const { return urgency_; }

  /// Gives the record at each path, in order, as soon as it is final, and tells the observer what went wrong with it.
  /// A skipped file is a failure if `was_named` says so. No worker starts unless one is needed.
  Tally see_through(const std::vector<std::filesystem::path>& paths, const Each<Record>& each,
                    const std::function<bool(const std::filesystem::path&)>& was_named = {});

  /// Works until no job is left.
  void drain();

 private:
  void work(std::int64_t files, std::int64_t turn, const std::function<std::int64_t()>& files_left);
  void count(const Record& record, Tally& tally);

  const pipeline::Storage& storage_;
  std::vector<std::string> worker_command_;
  Observer& observer_;
  jobs::Urgency urgency_;
};

/// Brings the index on disk up to date with the catalogue, and removes previews that nothing uses.
void tidy(const pipeline::Storage& storage);

}  // namespace pinakes::library
