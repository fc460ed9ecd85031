#include <format>

#include "jobs/presence.hpp"
#include "jobs/queue.hpp"
#include "library/shift.hpp"
#include "pipeline/plan.hpp"

namespace pinakes::library {
namespace {

JobReport report_of(store::Sql& sql, const jobs::Job& job) {
  auto item = catalogue::item_with_id(sql, job.subject);
  if (!item) item = catalogue::items_of(sql, job.subject, 1).at(0);
  return {.id = job.id,
          .stage = job.stage,
          .state = job.status,
          .lane = job.lane,
          .priority = job.urgency.priority,
          .progress = job.progress,
          .item = item->id,
          .path = item->path,
          .error = job.error.empty() ? std::nullopt : std::optional{job.error}};
}

}  // namespace

void Library::run(const ListJobs& list, const Each<JobReport>& each) {
  using enum jobs::Status;
  const auto storage = pipeline::Storage::open(folder_);
  std::vector<JobReport> reports;
  std::size_t incomplete = 0;
  storage.database->read([&](store::Sql& sql) {
    incomplete = catalogue::incomplete_contents(sql).size();
    for (const auto status : list.dead ? std::vector{dead} : std::vector{running, waiting, dead}) {
      for (auto& job : jobs::Queue{sql}.with_status(status)) {
        if (status == running && !jobs::is_present(storage.presence_file(), job.worker)) job.status = waiting;
        reports.push_back(report_of(sql, job));
      }
    }
  });
  for (const auto& report : reports) each(report);
  if (reports.empty()) observer_.note(list.dead ? "No job is dead" : "There are no jobs");
  if (incomplete > 0) {
    observer_.note("Records made without an analyser: " + std::to_string(incomplete) +
                   " (`pinakes jobs retry` fills them in)");
  }
}

void Library::run(const RetryJobs& /*retry*/, const Each<Record>& each) {
  const auto storage = pipeline::Storage::open(folder_);
  Shift shift{storage, worker_command_, observer_};
  std::set<std::filesystem::path> paths;
  storage.database->write([&](store::Sql& sql) {
    for (const auto& item : pipeline::retry(sql, shift.urgency())) paths.insert(item.path);
  });
  shift.drain();
  const auto tally = shift.see_through({paths.begin(), paths.end()}, each);
  for (const auto& [lack, count] : tally.lacking) {
    observer_.problem(std::format("{} still without {}: {}", count, lack.first, lack.second));
  }
  observer_.note(std::to_string(paths.size()) + " tried again, " + std::to_string(tally.failed) + " failed");
}

}  // namespace pinakes::library
