#include "jobs/queue.hpp"

#include <algorithm>

#include "core/printable.hpp"

namespace pinakes::jobs {
namespace {

using std::chrono::milliseconds;

constexpr auto lease_ms = milliseconds{lease_length}.count();

// One second before the second try, and four before the third.
std::int64_t back_off_ms(int failures) { return failures == 0 ? 0 : 1000L << (2 * (failures - 1)); }

// Nearly finished files go first. Preparing comes before analysing, since it tells how much there is to do.
int rank_of(Stage stage) {
  return stage == Stage::index ? 0 : stage == Stage::catalogue ? 1 : stage == Stage::prepare ? 2 : 3;
}

std::vector<Job> select(store::Sql& sql, const std::string& which, store::Sql::Arguments arguments) {
  const std::string columns =
      "id, stage, subject, priority, turn, lane, weight, cost, time_limit, failures, attempt, status, worker, "
      "progress, crashes, error";
  const auto statement = "SELECT " + columns + " FROM jobs WHERE " + which;
  std::vector<Job> jobs;
  for (const auto& row : sql.run(statement, arguments)) {
    auto& job = jobs.emplace_back();
    row.into(job.id, job.stage, job.subject, job.urgency.priority, job.urgency.turn, job.lane, job.weight, job.cost,
             job.limit, job.failures, job.attempt, job.status, job.worker, job.progress, job.crashes, job.error);
  }
  return jobs;
}

std::string if_held(const char* change) {
  return std::string{change} + " WHERE id = $1 AND attempt = $2 AND status = 'running' RETURNING priority, turn";
}

}  // namespace

void create_tables(store::Sql& sql) {
  sql.run("CREATE TABLE jobs (id " + std::string{sql.dialect().serial_key} + R"(,
    stage TEXT NOT NULL,
    subject TEXT NOT NULL UNIQUE,
    priority INTEGER NOT NULL,
    turn BIGINT NOT NULL,
    stage_rank INTEGER NOT NULL,
    lane TEXT NOT NULL,
    weight INTEGER NOT NULL,
    cost DOUBLE PRECISION NOT NULL,
    time_limit DOUBLE PRECISION NOT NULL,
    failures INTEGER NOT NULL,
    due BIGINT NOT NULL,  -- In ms: when a waiting job may start, or a running one's lease ends.
    status TEXT NOT NULL DEFAULT 'waiting',
    attempt INTEGER NOT NULL DEFAULT 0,
    worker TEXT,
    progress DOUBLE PRECISION NOT NULL DEFAULT 0,
    suspect INTEGER NOT NULL DEFAULT 0,
    crashes INTEGER NOT NULL DEFAULT 0,
    error TEXT))");
  sql.run("CREATE INDEX jobs_in_order ON jobs (status, suspect, lane, priority DESC, turn, stage_rank, id)");
}

Queue::Queue(store::Sql& sql, Instant now)
    : sql_{sql}, now_ms_{std::chrono::floor<milliseconds>(now.time_since_epoch()).count()} {}

void Queue::put(const Ticket& ticket) {
  cancel(ticket.subject);
  // A first try is due at any time, so a clock that is put back holds nothing up.
  const auto due = ticket.failures == 0 ? 0 : now_ms_ + back_off_ms(ticket.failures);
  sql_.run(
      "INSERT INTO jobs (stage, subject, priority, turn, stage_rank, lane, weight, cost, time_limit, failures, due) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
      {ticket.stage, ticket.subject, ticket.urgency.priority, ticket.urgency.turn, rank_of(ticket.stage), ticket.lane,
       ticket.weight, ticket.cost, ticket.limit, ticket.failures, due});
}

bool Queue::hurry(const std::string& subject, Urgency urgency) {
  const auto jobs = select(sql_, "subject = $1 AND status <> 'dead'", {subject});
  for (const auto& job : jobs) {
    sql_.run("UPDATE jobs SET priority = $2, turn = $3 WHERE id = $1",
             {job.id, std::max(job.urgency.priority, urgency.priority), std::min(job.urgency.turn, urgency.turn)});
  }
  return !jobs.empty();
}

void Queue::cancel(const std::string& subject) { sql_.run("DELETE FROM jobs WHERE subject = $1", {subject}); }

std::vector<Job> Queue::claim(const std::string& worker, Room room) {
  sql_.run("UPDATE jobs SET status = 'waiting', due = 0 WHERE status = 'running' AND due < $1", {now_ms_});
  const auto held = sql_.column<bool>("SELECT suspect FROM jobs WHERE status = 'running' AND worker = $1", {worker});
  if (held == std::vector{true}) return {};

  const std::string locked{sql_.dialect().skip_locked};
  auto claimed = select(sql_, "status = 'waiting' AND suspect = 1 LIMIT 1 " + locked, {});
  if (!claimed.empty()) {
    if (!held.empty()) return {};
    room = {};
  }
  for (auto [lane, left] : {std::pair{Lane::light, room.light}, {Lane::heavy, room.heavy}}) {
    if (left <= 0) continue;
    const auto next =
        "status = 'waiting' AND suspect = 0 AND lane = $1 AND due <= $2 "
        "ORDER BY priority DESC, turn, stage_rank, id LIMIT $3 " +
        locked;
    for (auto& job : select(sql_, next, {lane, now_ms_, left})) {
      // Lighter jobs do not slip past one that does not fit yet, or it might never run.
      left -= job.weight;
      if (left < 0) break;
      claimed.push_back(std::move(job));
    }
  }
  for (auto& job : claimed) lease(job, worker);
  return claimed;
}

void Queue::lease(Job& job, const std::string& worker) {
  job.status = Status::running;
  job.worker = worker;
  sql_.run("UPDATE jobs SET status = 'running', worker = $2, attempt = $3, due = $4 WHERE id = $1",
           {job.id, worker, ++job.attempt, now_ms_ + lease_ms});
}

bool Queue::renew(const Job& job, double progress) {
  const auto change = if_held("UPDATE jobs SET due = $3, progress = $4");
  return sql_.first(change, {job.id, job.attempt, now_ms_ + lease_ms, progress}).has_value();
}

bool Queue::advance(const Job& job) {
  return sql_.first(if_held("UPDATE jobs SET suspect = 0, crashes = 0"), {job.id, job.attempt}).has_value();
}

std::optional<Urgency> Queue::finish(const Job& job) {
  const auto row = sql_.first(if_held("DELETE FROM jobs"), {job.id, job.attempt});
  if (!row) return std::nullopt;
  return Urgency{row->at<int>(0), row->at<std::int64_t>(1)};
}

bool Queue::bury(const Job& job, const std::string& error) {
  const auto change = if_held("UPDATE jobs SET status = 'dead', error = $3");
  return sql_.first(change, {job.id, job.attempt, valid_utf8(error)}).has_value();
}

void Queue::release(const std::string& worker) {
  sql_.run("UPDATE jobs SET status = 'waiting', due = 0 WHERE status = 'running' AND worker = $1", {worker});
}

std::optional<Job> Queue::blame(const std::string& worker, int crashes, const std::string& error) {
  const auto held = select(sql_, "status = 'running' AND worker = $1", {worker});
  const bool alone = held.size() == 1;
  if (alone && held[0].crashes + crashes >= most_crashes && bury(held[0], error)) return held[0];
  sql_.run("UPDATE jobs SET suspect = 1, crashes = crashes + $2 WHERE status = 'running' AND worker = $1",
           {worker, alone ? crashes : 0});
  release(worker);
  return std::nullopt;
}

std::vector<Job> Queue::with_status(Status status) {
  return select(sql_, "status = $1 ORDER BY priority DESC, turn, stage_rank, id", {status});
}

bool Queue::is_idle() { return !sql_.first("SELECT 1 FROM jobs WHERE status IN ('waiting', 'running') LIMIT 1"); }

Backlog Queue::backlog(std::int64_t turn) {
  Backlog backlog;
  sql_.first("SELECT COUNT(*), SUM(cost * (1 - progress)) FROM jobs WHERE status <> 'dead' AND turn <= $1", {turn})
      ->into(backlog.jobs, backlog.cost);
  return backlog;
}

}  // namespace pinakes::jobs
