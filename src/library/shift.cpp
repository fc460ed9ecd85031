#include "library/shift.hpp"

#include <algorithm>
#include <future>

#include "catalogue/contents.hpp"
#include "catalogue/records.hpp"
#include "index/index.hpp"
#include "library/downloads.hpp"
#include "library/time_left.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/supervisor.hpp"

namespace pinakes::library {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

// A search reads what is not yet settled from the database, so this bounds its delay while files pour in.
constexpr std::int64_t most_unsettled = 500;
constexpr auto longest_unsettled = 30s;
constexpr auto between_estimates = 500ms;
constexpr std::size_t records_a_transaction = 1000;

bool is_final(const Record& record) {
  return record.state == State::done || record.state == State::failed || record.state == State::skipped ||
         record.offline;
}

// Some messages name the file themselves.
std::string about(const Record& record, const std::string& message) {
  if (message.starts_with(record.name + ' ')) return record.path + message.substr(record.name.size());
  return message.contains(record.path) ? message : record.path + ": " + message;
}

}  // namespace

Shift::Shift(const pipeline::Storage& storage, std::vector<std::string> worker_command, Observer& observer,
             int priority)
    : storage_{storage},
      worker_command_{std::move(worker_command)},
      observer_{observer},
      urgency_{priority, -(std::chrono::system_clock::now().time_since_epoch() / 1us)} {}

Tally Shift::see_through(const std::vector<std::filesystem::path>& paths, const Each<Record>& each,
                         const std::function<bool(const std::filesystem::path&)>& was_named) {
  Tally tally;
  std::size_t next = 0;
  const auto take_final = [&](store::Sql& sql) {
    std::vector<Record> records;
    const bool idle = jobs::Queue{sql}.is_idle();
    for (; next < paths.size() && records.size() < records_a_transaction; ++next) {
      const auto item = catalogue::item_at(sql, paths[next]);
      if (!item) continue;
      auto record = catalogue::brief_record(sql, *item);
      if (!is_final(record) && !idle) break;
      records.push_back(std::move(record));
    }
    return records;
  };
  work(std::ssize(paths), urgency_.turn, [&] {
    for (std::vector<Record> records; !(records = storage_.database->ask(take_final)).empty();) {
      for (auto& record : records) {
        if (record.state == State::skipped && was_named && was_named(record.path)) {
          record.state = State::failed;
          record.error = "it is not video, sound, a picture or a document that can be catalogued";
        }
        count(record, tally);
        if (record.state != State::skipped) each(record);
      }
    }
    return static_cast<std::int64_t>(paths.size() - next);
  });
  return tally;
}

void Shift::count(const Record& record, Tally& tally) {
  if (record.state == State::skipped) {
    ++tally.skipped;
  } else if (record.state != State::done) {
    ++tally.failed;
    observer_.problem(about(record, record.error.value_or("it went away before it was catalogued")));
  } else {
    ++tally.done;
    for (const auto& warning : record.warnings.value_or({})) observer_.note(about(record, warning));
    for (const auto& [part, why] : record.missing.value_or({})) ++tally.lacking[{part, why}];
  }
}

void Shift::drain() {
  constexpr auto last_turn = std::numeric_limits<std::int64_t>::max();
  const auto backlog = [](store::Sql& sql) { return jobs::Queue{sql}.backlog(last_turn).jobs; };
  const auto is_idle = [](store::Sql& sql) { return jobs::Queue{sql}.is_idle(); };
  const auto files = std::max<std::int64_t>(1, storage_.database->ask(backlog));
  work(files, last_turn, [&] { return storage_.database->ask(is_idle) ? 0 : files; });
}

void Shift::work(std::int64_t files, std::int64_t turn, const std::function<std::int64_t()>& files_left) {
  if (files_left() == 0) return tidy(storage_);

  pipeline::Supervisor supervisor{storage_, {.command = worker_command_}};
  auto& database = *storage_.database;
  const auto start = Clock::now();
  auto estimated = start;
  auto settled = start;
  auto settled_change = database.ask(pipeline::last_change);
  TimeLeft time_left;
  Downloads downloads;
  Progress progress{.files = files};
  while (true) {
    const auto download = supervisor.watch();
    const auto left = files_left();
    if (left == 0) break;
    if (const auto now = Clock::now(); now - estimated >= between_estimates) {
      const auto backlog = database.ask([&](store::Sql& sql) { return jobs::Queue{sql}.backlog(turn); });
      const std::chrono::duration<Seconds> passed = now - std::exchange(estimated, now);
      // Identical files share a job for a while, so the count of jobs may rise again.
      progress.files_done = std::max(progress.files_done, files - std::min(left, backlog.jobs));
      progress.time_left = time_left.after(download ? 0 : passed.count(), backlog.cost);

      const auto unsettled = database.ask(pipeline::last_change) - settled_change;
      if (unsettled >= most_unsettled || (unsettled > 0 && now - settled >= longest_unsettled)) {
        tidy(storage_);
        settled = now;
        settled_change += unsettled;
      }
    }
    observer_.progress(download ? downloads.after(*download) : progress);
  }
  // The system takes a while to free the models, which the index need not wait for.
  auto dismissed = std::async(std::launch::async, [&] { supervisor.dismiss(); });
  tidy(storage_);
  dismissed.get();
}

void tidy(const pipeline::Storage& storage) {
  catalogue::sweep(*storage.database, *storage.blobs);
  // The index must never be safer on disk than the log that it follows.
  storage.database->flush();
  pipeline::ChangeLog log{*storage.database};
  index::open_embedded(storage.index_folder(), log)->settle();
}

}  // namespace pinakes::library
