#include "pipeline/worker.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/plan.hpp"

namespace pinakes::pipeline {
namespace {

using namespace std::chrono_literals;

// Only for jobs that others queue, or that are backing off: our own follow-ups start at once.
constexpr auto look_again_after = 250ms;
constexpr auto heartbeat = 1s;

// For each core: three pictures, and a video or eight clips of sound, whose speech is transcribed in shared batches.
jobs::Room room_for(int cores) {
  const int used = std::min(cores, 16);
  return {.light = 3 * used, .heavy = (video_weight + 1) * used};
}

Commit do_stage(const Workshop& workshop, Run& run) {
  switch (run.job.stage) {
    case jobs::Stage::prepare:
      return prepare_item(workshop, run);
    case jobs::Stage::analyse:
      return analyse_content(workshop, run);
    case jobs::Stage::catalogue:
      return catalogue_content(workshop, run);
    case jobs::Stage::index:
      return index_item(workshop, run);
  }
  std::unreachable();
}

Error error_in(const std::exception_ptr& fault) {
  try {
    std::rethrow_exception(fault);
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error{Fault::passing, "there was not enough memory"};
  } catch (const std::exception& other) {
    return Error{Fault::internal, "{}", other.what()};
  }
}

void mark_started(store::Sql& sql, const jobs::Job& job) {
  if (job.stage != jobs::Stage::prepare) return;
  auto item = catalogue::item_with_id(sql, job.subject).value();
  item.state = State::preparing;
  save(sql, item);
}

void fail(store::Sql& sql, jobs::Queue& queue, const jobs::Job& job, const Error& error) {
  const bool stopped = error.fault() == Fault::stopped;
  if (!stopped && (error.fault() != Fault::passing || job.is_last_try())) {
    if (queue.bury(job, error.what())) mark_failed(sql, job, error.what());
  } else if (const auto urgency = queue.finish(job)) {
    jobs::Ticket again = job;
    again.urgency = *urgency;
    again.failures += stopped ? 0 : 1;
    queue.put(again);
  }
}

}  // namespace

Worker::Worker(const Storage& storage, models::Inference& inference, Pool& pool, Settings settings)
    : workshop_{storage, inference, pool, [this](models::Role role) { warm_once(role); }},
      settings_{std::move(settings)},
      whole_room_{room_for(pool.size())},
      job_threads_{whole_room_.light + whole_room_.heavy} {}

Worker::~Worker() {
  for (auto& flight : flights_) flight.stop.request_stop();
}

void Worker::run(const std::stop_token& stop) {
  auto& database = *workshop_.storage.database;
  const auto models_at_start = database.ask(model_changes);
  auto next_heartbeat = std::chrono::steady_clock::now() + heartbeat;
  std::vector<Flight*> ended;
  for (bool same_models = true; same_models && !stop.stop_requested();) {
    std::vector<jobs::Job> claimed;
    // One transaction completes every job that has ended, renews the others and claims the next.
    database.write([&](store::Sql& sql) {
      jobs::Queue queue{sql, settings_.clock()};
      for (auto* flight : ended) land(sql, queue, *flight);
      flights_.remove_if([&](Flight& flight) { return std::ranges::contains(ended, &flight); });
      if (const auto now = std::chrono::steady_clock::now(); now >= next_heartbeat) {
        next_heartbeat = now + heartbeat;
        for (auto& flight : flights_) {
          if (!queue.renew(flight.job, flight.progress)) flight.stop.request_stop();
        }
      }
      same_models = model_changes(sql) == models_at_start;
      if (same_models) claimed = queue.claim(settings_.name, room());
      for (const auto& job : claimed) mark_started(sql, job);
    });
    for (auto& job : claimed) start(std::move(job));
    if (!ended.empty()) settings_.on_finished();

    std::unique_lock lock{mutex_};
    ended_one_.wait_for(lock, stop, look_again_after, [&] { return !ended_.empty() || !same_models; });
    ended = std::exchange(ended_, {});
  }
}

void Worker::start(jobs::Job job) {
  auto& flight = flights_.emplace_back();
  flight.progress = job.progress;
  flight.job = std::move(job);
  job_threads_.post(Lane::light, [this, &flight] {
    try {
      flight.commit = do_stage(workshop_, flight);
    } catch (...) {
      flight.fault = std::current_exception();
    }
    const std::scoped_lock lock{mutex_};
    ended_.push_back(&flight);
    ended_one_.notify_one();
  });
}

void Worker::land(store::Sql& sql, jobs::Queue& queue, Flight& flight) {
  try {
    if (flight.fault) std::rethrow_exception(flight.fault);
    sql.attempt([&] {
      if (const auto urgency = queue.finish(flight.job)) flight.commit(sql, *urgency);
    });
  } catch (...) {
    fail(sql, queue, flight.job, error_in(std::current_exception()));
  }
}

void Worker::warm_once(models::Role role) {
  const std::scoped_lock lock{mutex_};
  warming_.try_emplace(role, warm, std::ref(workshop_.inference), role);
}

jobs::Room Worker::room() const {
  auto left = whole_room_;
  for (const auto& flight : flights_) (flight.job.lane == Lane::light ? left.light : left.heavy) -= flight.job.weight;
  return left;
}

}  // namespace pinakes::pipeline
