#pragma once

#include <optional>
#include <string>
#include <vector>

#include "jobs/job.hpp"
#include "store/database.hpp"

namespace pinakes::jobs {

/// The weight that a worker can still take on in each lane.
struct Room {
  int light = 0;
  int heavy = 0;
};

struct Backlog {
  std::int64_t jobs = 0;
  Seconds cost = 0;
};

void create_tables(store::Sql& sql);

/// The queue, inside the caller's transaction and at one instant, so that jobs commit with the results they belong to.
class Queue {
 public:
  explicit Queue(store::Sql& sql, Instant now = std::chrono::system_clock::now());

  /// Takes the place of the subject's job, whose holder can then no longer finish it.
  void put(const Ticket& ticket);
  /// Makes the subject's job at least so urgent. False if it has none, or a dead one.
  bool hurry(const std::string& subject, Urgency urgency);
  void cancel(const std::string& subject);

  /// Leases the most urgent jobs that fit. A job that is suspected of killing a worker runs alone.
  [[nodiscard]] std::vector<Job> claim(const std::string& worker, Room room);

  // Each of these does nothing, and says so, if the job has been taken from its holder.

  /// The heartbeat.
  bool renew(const Job& job, double progress);
  /// The job has kept some of its results, so it is no longer suspected.
  bool advance(const Job& job);
  /// Removes the job, and returns the urgency that its follow-ups inherit.
  [[nodiscard]] std::optional<Urgency> finish(const Job& job);
  /// Moves the job to the dead list.
  bool bury(const Job& job, const std::string& error);

  /// Puts a worker's jobs back, through no fault of theirs.
  void release(const std::string& worker);
  /// Puts back the jobs of a worker that crashed or hung, to run one at a time. A job that was alone already gets
  /// `crashes` more to its name, and is returned if that is the end of it.
  [[nodiscard]] std::optional<Job> blame(const std::string& worker, int crashes, const std::string& error);

  [[nodiscard]] std::vector<Job> with_status(Status status);
  [[nodiscard]] bool is_idle();
  /// The living jobs of this turn and earlier ones.
  [[nodiscard]] Backlog backlog(std::int64_t turn);

 private:
  void lease(Job& job, const std::string& worker);

  store::Sql& sql_;
  std::int64_t now_ms_;
};

}  // namespace pinakes::jobs
