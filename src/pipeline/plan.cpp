#include "pipeline/plan.hpp"

#include <algorithm>
#include <utility>

#include "jobs/queue.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/stamp.hpp"

namespace pinakes::pipeline {
namespace {

using catalogue::Content;
using catalogue::Item;
using jobs::Stage;

constexpr std::int64_t heavy_to_hash = std::int64_t{64} << 20;
constexpr double slowest_bytes_a_second = 2e6;
constexpr double most_seconds_a_second = 10;
constexpr Seconds long_recording = 600;

jobs::Ticket ticket_for(const Content& content) {
  const auto& probe = content.probe;
  const Seconds duration = probe.media.duration.value_or(0);
  if (content.pending.empty()) {
    return {.stage = Stage::catalogue, .cost = 0.02 + 0.002 * duration, .limit = jobs::usual_limit + duration};
  }
  if (probe.format != decode::Format::recording) {
    return {.stage = Stage::analyse, .cost = probe.kind == Kind::picture ? 0.3 : 0.01};
  }
  const bool video = probe.kind == Kind::video;
  const int sound_weight = duration > long_recording ? 3 : 1;
  return {.stage = Stage::analyse,
          .lane = Lane::heavy,
          .weight = video ? video_weight : sound_weight,
          .cost = 0.3 + (video ? 0.15 : 0.04) * duration,
          .limit = jobs::usual_limit + most_seconds_a_second * probe.media.duration.value_or(3600)};
}

bool is_for_item(const jobs::Job& job) { return job.stage == Stage::prepare || job.stage == Stage::index; }

void restart(Content& content, const std::set<Analyser>& analysers) {
  if (analysers.empty()) return;
  content.pending.insert(analysers.begin(), analysers.end());
  content.bookmark.clear();
}

}  // namespace

void queue_prepare(store::Sql& sql, Item& item, jobs::Urgency urgency) {
  const auto stamp = stamp_of(item.path, item.sidecars);
  item.stamp = stamp.text;
  item.modified = stamp.date();
  item.state = State::queued;
  item.error.reset();
  item.offline = false;
  save(sql, item);
  jobs::Queue{sql}.put({.stage = Stage::prepare,
                        .subject = item.id,
                        .urgency = urgency,
                        .lane = stamp.size > heavy_to_hash ? Lane::heavy : Lane::light,
                        .limit = jobs::usual_limit + static_cast<double>(stamp.size) / slowest_bytes_a_second});
}

void queue_index(store::Sql& sql, Item& item, jobs::Urgency urgency) {
  item.state = State::indexing;
  save(sql, item);
  jobs::Queue{sql}.put({.stage = Stage::index, .subject = item.id, .urgency = urgency});
}

void queue_content(store::Sql& sql, Content& content, jobs::Urgency urgency, int failures) {
  content.state = content.pending.empty() ? State::cataloguing : State::analysing;
  content.error.reset();
  save(sql, content);
  auto ticket = ticket_for(content);
  ticket.subject = content.id;
  ticket.urgency = urgency;
  ticket.failures = failures;
  jobs::Queue{sql}.put(ticket);
}

void redo(store::Sql& sql, Content& content, const std::set<Analyser>& analysers, jobs::Urgency urgency) {
  restart(content, analysers);
  if (content.state == State::failed) {
    save(sql, content);
  } else {
    queue_content(sql, content, urgency);
  }
}

void mark_failed(store::Sql& sql, const jobs::Job& job, const std::string& error) {
  const auto mark = [&](auto subject) {
    subject.state = State::failed;
    subject.error = error;
    save(sql, subject);
  };
  if (!is_for_item(job)) return mark(catalogue::content_with_id(sql, job.subject).value());
  const auto item = catalogue::item_with_id(sql, job.subject).value();
  mark(item);
  if (item.content) log_change(sql, item.id);
}

std::vector<Item> retry(store::Sql& sql, jobs::Urgency urgency) {
  std::vector<Item> items;
  const auto incomplete = catalogue::incomplete_contents(sql);
  std::set<std::string> contents{incomplete.begin(), incomplete.end()};
  for (const auto& job : jobs::Queue{sql}.with_status(jobs::Status::dead)) {
    if (is_for_item(job)) {
      queue_prepare(sql, items.emplace_back(catalogue::item_with_id(sql, job.subject).value()), urgency);
    } else {
      contents.insert(job.subject);
    }
  }
  for (const auto& id : contents) {
    auto content = catalogue::content_with_id(sql, id).value();
    std::set<Analyser> lacking;
    for (const auto analyser : content.analysers) {
      if (content.missing.contains(name_of(analyser)) && !content.pending.contains(analyser)) lacking.insert(analyser);
    }
    restart(content, lacking);
    queue_content(sql, content, urgency);
    std::ranges::move(catalogue::items_of(sql, id), std::back_inserter(items));
  }
  return items;
}

void mark_missing(store::Sql& sql, Item& item) {
  if (!item.content) return remove_item(sql, item);
  item.offline = true;
  save(sql, item);
}

void give_content(store::Sql& sql, Item& item, std::optional<std::string> content) {
  const auto old = std::exchange(item.content, std::move(content));
  save(sql, item);
  if (!old || old == item.content) return;
  log_change(sql, item.id);
  if (catalogue::free_content(sql, *old)) jobs::Queue{sql}.cancel(*old);
}

void remove_item(store::Sql& sql, Item item) {
  give_content(sql, item, std::nullopt);
  jobs::Queue{sql}.cancel(item.id);
  catalogue::erase(sql, item);
}

}  // namespace pinakes::pipeline
