#include "pipeline/intake.hpp"

#include "jobs/queue.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/stamp.hpp"

namespace pinakes::pipeline {
namespace {

// True if the item has work ahead of it.
bool carry_on(store::Sql& sql, const catalogue::Item& item, jobs::Urgency urgency) {
  jobs::Queue queue{sql};
  const bool own_job = item.state && queue.hurry(item.id, urgency);
  if (!item.content) return own_job;
  auto content = catalogue::content_with_id(sql, *item.content).value();
  if (content.state == State::done || content.state == State::failed) return own_job;
  // An analysis whose file went missing has no job.
  if (!queue.hurry(content.id, urgency)) queue_content(sql, content, urgency);
  return true;
}

}  // namespace

bool take_in(store::Sql& sql, const Arrival& arrival, const Wishes& wishes) {
  const auto known = catalogue::item_at(sql, arrival.path).value_or(catalogue::Item{.path = arrival.path});
  auto item = known;
  item.sidecars = arrival.sidecars;
  item.collection = wishes.collection.value_or(known.collection);
  if (wishes.language) item.language = wishes.language == "auto" ? std::nullopt : wishes.language;
  item.offline = false;

  if (known.stamp != stamp_of(item.path, item.sidecars).text || known.sidecars != item.sidecars ||
      known.language != item.language) {
    // A sidecar that came before its main file was an item of its own.
    for (const auto& sidecar : item.sidecars) {
      if (const auto former = catalogue::item_at(sql, sidecar)) remove_item(sql, *former);
    }
    queue_prepare(sql, item, wishes.urgency);
    return true;
  }
  if (known.offline || known.collection != item.collection) save(sql, item);
  if (known.collection != item.collection && item.content) log_change(sql, item.id);
  return carry_on(sql, item, wishes.urgency);
}

}  // namespace pinakes::pipeline
