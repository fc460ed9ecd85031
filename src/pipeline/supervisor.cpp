#include "pipeline/supervisor.hpp"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>

#include "core/error.hpp"
#include "core/log.hpp"
#include "pipeline/plan.hpp"

namespace pinakes::pipeline {
namespace {

using namespace std::chrono_literals;

constexpr auto round_length = 200ms;
// Time in which the machine slept, or we were suspended, is not the job's.
constexpr Seconds longest_round = 5;
constexpr int most_deaths_without_work = 3;
// Where the system does not count its kills for want of memory, they still must not go on for ever.
constexpr int most_kills_in_a_row = 30;

// The system kills for want of memory with the signal that a person uses. Only its count tells the two apart.
std::string count_out_of_memory_kills() {
  std::ifstream counts{"/proc/vmstat"};
  for (std::string name, count; counts >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return {};
}

std::vector<jobs::Job> running_jobs(store::Sql& sql) { return jobs::Queue{sql}.with_status(jobs::Status::running); }

}  // namespace

Supervisor::Supervisor(const Storage& storage, Settings settings) : storage_{storage}, settings_{std::move(settings)} {
  release_the_absent(storage_.database->ask(running_jobs));
  start_worker();
}

std::optional<models::Download> Supervisor::watch() {
  const auto news = worker_->listen(round_length);
  const auto now = Clock::now();
  if (news.finished_jobs) deaths_without_work_ = kills_in_a_row_ = 0;
  if (news.download) std::tie(download_, last_download_) = std::tie(news.download, now);
  if (download_ && (download_->bytes_done == download_->bytes_total || now - last_download_ > 5s)) download_.reset();

  if (news.ended) {
    see_to_death(worker_->wait());
    start_worker();
  } else if (now - last_round_ >= round_length) {
    const auto running = storage_.database->ask(running_jobs);
    const Seconds passed = std::chrono::duration<Seconds>{now - std::exchange(last_round_, now)}.count();
    release_the_absent(running);
    if (!download_) time(running, std::min(passed, longest_round) * settings_.pace);
  }
  return download_;
}

void Supervisor::dismiss() {
  worker_.reset();
  storage_.database->write([&](store::Sql& sql) { jobs::Queue{sql}.release(presence_->name()); });
}

void Supervisor::start_worker() {
  presence_.emplace(storage_.presence_file());
  auto command = settings_.command;
  command.insert(command.end(), {storage_.folder.string(), presence_->name()});
  worker_.emplace(command);
  out_of_memory_kills_ = count_out_of_memory_kills();
  time_used_.clear();
  last_round_ = Clock::now();
}

void Supervisor::release_the_absent(const std::vector<jobs::Job>& running) {
  std::set<std::string> workers;
  for (const auto& job : running) workers.insert(job.worker);
  for (const auto& worker : workers) {
    if (jobs::is_present(storage_.presence_file(), worker)) continue;
    storage_.database->write([&](store::Sql& sql) { jobs::Queue{sql}.release(worker); });
  }
}

void Supervisor::time(const std::vector<jobs::Job>& running, Seconds passed) {
  auto before = std::exchange(time_used_, {});
  for (const auto& job : running) {
    if (job.worker != presence_->name()) continue;
    const Seconds used = time_used_[job.id] = before[job.id] + passed;
    if (used <= job.limit) continue;
    worker_.reset();
    blame(jobs::most_crashes, std::format("it overran its {:.0f} minutes", job.limit / 60));
    return start_worker();
  }
}

void Supervisor::see_to_death(int signal) {
  const bool out_of_memory = signal == SIGKILL && count_out_of_memory_kills() != out_of_memory_kills_;
  const bool by_a_person = signal == SIGKILL || signal == SIGTERM || signal == SIGHUP || signal == SIGINT;
  if (signal == 0 || (by_a_person && !out_of_memory && ++kills_in_a_row_ <= most_kills_in_a_row)) return dismiss();

  const std::string cause = out_of_memory ? "out of memory" : ::strsignal(signal);
  const auto running = storage_.database->ask(running_jobs);
  if (!std::ranges::contains(running, presence_->name(), &jobs::Job::worker) &&
      ++deaths_without_work_ >= most_deaths_without_work) {
    throw Error{Fault::internal, "the worker keeps ending before it takes a job ({})", cause};
  }
  log::warn("The worker ended (" + cause + "); its jobs will run again, one at a time");
  blame(1, "it keeps ending the worker (" + cause + ")");
}

void Supervisor::blame(int crashes, const std::string& error) {
  storage_.database->write([&](store::Sql& sql) {
    if (const auto dead = jobs::Queue{sql}.blame(presence_->name(), crashes, error)) mark_failed(sql, *dead, error);
  });
}

}  // namespace pinakes::pipeline
