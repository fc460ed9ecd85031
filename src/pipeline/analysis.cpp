#include <algorithm>

#include "analyse/analyse.hpp"
#include "catalogue/results.hpp"
#include "core/digest.hpp"
#include "jobs/queue.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/stages.hpp"
#include "pipeline/stamp.hpp"

namespace pinakes::pipeline {
namespace {

using catalogue::Content;
using catalogue::Item;

bool is_unchanged(const Item& item) { return stamp_of(item.path, item.sidecars).text == item.stamp; }

// An item whose file still is this content.
std::optional<Item> source_of(store::Sql& sql, const std::string& content) {
  for (auto& item : catalogue::items_of(sql, content)) {
    if (!item.state.has_value() || item.state == State::indexing) {
      if (is_unchanged(item)) return std::move(item);
    }
  }
  return std::nullopt;
}

// For a content whose files have changed or gone since they were prepared.
Commit look_again(std::string id, bool keep_bookmark) {
  return [id = std::move(id), keep_bookmark](store::Sql& sql, jobs::Urgency urgency) {
    auto content = catalogue::content_with_id(sql, id).value();
    if (!keep_bookmark) content.bookmark.clear();
    save(sql, content);
    if (source_of(sql, id)) return queue_content(sql, content, urgency);
    for (auto& item : catalogue::items_of(sql, id)) {
      if (is_missing(item.path)) {
        mark_missing(sql, item);
      } else if (item.state != State::failed) {
        queue_prepare(sql, item, urgency);
      }
    }
  };
}

// A file that was only renamed or touched while it was open has given true results.
bool was_rewritten(const Item& item, const Content& content) {
  return !is_unchanged(item) && !is_missing(item.path) && sha256_of_file(item.path) != content.sha256;
}

/// Writes a recording's batches as they come. Those of other files, which are quickly redone, wait for the job's end.
class Keeper final : public analyse::Receiver {
 public:
  Keeper(const Storage& storage, Run& run, Content content)
      : storage_{storage}, run_{run}, content_{std::move(content)}, starts_afresh_{content_.bookmark.empty()} {}

  void keep(analyse::Batch batch) override {
    for (auto& view : batch.views) {
      if (view.preview.empty()) continue;
      const auto key = catalogue::preview_key(content_.sha256, view.at);
      storage_.blobs->put(key, view.preview);
      view.preview = key;
    }
    if (!batch.views.empty()) sweep_if_removed();
    waiting_.push_back(std::move(batch));
    if (content_.probe.format != decode::Format::recording) return;
    storage_.database->write([&](store::Sql& sql) {
      if (!jobs::Queue{sql}.advance(run_.job)) throw Error{Fault::stopped, "another worker has the job"};
      save(sql, write_waiting(sql));
    });
  }

  void progress(double share) override { run_.progress = share; }

  /// Returns the content with its new bookmark, for the caller to save.
  Content write_waiting(store::Sql& sql) {
    // Earlier results go only now, so a record keeps them while its file is out of reach.
    if (std::exchange(starts_afresh_, false)) {
      for (const auto analyser : content_.pending) catalogue::drop_results(sql, content_.id, analyser);
    }
    for (auto& batch : std::exchange(waiting_, {})) {
      catalogue::add_findings(sql, content_.id, batch.findings);
      catalogue::add_views(sql, content_.id, batch.views);
      content_.bookmark = std::move(batch.bookmark);
    }
    return content_;
  }

 private:
  /// Whoever removed the item swept its previews before the latest were written.
  void sweep_if_removed() const {
    auto& database = *storage_.database;
    if (database.ask([&](store::Sql& sql) { return catalogue::content_with_id(sql, content_.id); })) return;
    database.write([&](store::Sql& sql) { catalogue::leave_previews(sql, content_.sha256); });
    catalogue::sweep(database, *storage_.blobs);
  }

  const Storage& storage_;
  Run& run_;
  Content content_;
  bool starts_afresh_;
  std::vector<analyse::Batch> waiting_;
};

void conclude(store::Sql& sql, Content& content, const analyse::Outcome& outcome, const jobs::Ticket& ticket) {
  for (const auto analyser : std::exchange(content.pending, {})) content.missing.erase(name_of(analyser));
  content.bookmark.clear();
  for (const auto& warning : outcome.warnings) {
    if (!std::ranges::contains(content.warnings, warning)) content.warnings.push_back(warning);
  }
  for (const auto& [analyser, error] : outcome.failures) {
    catalogue::drop_results(sql, content.id, analyser);
    if (error.fault() == Fault::passing && !ticket.is_last_try()) {
      content.pending.insert(analyser);
    } else {
      content.missing[name_of(analyser)] = error.what();
    }
  }
}

}  // namespace

Commit analyse_content(const Workshop& workshop, Run& run) {
  Content content;
  std::optional<Item> source;
  Script script{};
  workshop.storage.database->read([&](store::Sql& sql) {
    content = catalogue::content_with_id(sql, run.job.subject).value();
    source = source_of(sql, content.id);
    script = script_of(sql);
  });
  if (!source) return look_again(content.id, true);

  for (const auto analyser : content.pending) {
    // The speech model waits for a voice, so that silent films never download it.
    if (const auto role = role_of(analyser); role && role != models::Role::speech) workshop.warm(*role);
  }
  workshop.warm(models::Role::text);

  const analyse::Task task{.file = source->path,
                           .probe = content.probe,
                           .sidecars = source->sidecars,
                           .analysers = content.pending,
                           .language = content.language,
                           .traditional = script == Script::traditional,
                           .bookmark = content.bookmark};
  auto keeper = std::make_unique<Keeper>(workshop.storage, run, content);
  analyse::Outcome outcome;
  try {
    outcome = analyse::analyse(task, workshop.inference, workshop.pool, *keeper, run.stop.get_token());
  } catch (const Error&) {
    if (is_unchanged(*source)) throw;
    return look_again(content.id, is_missing(source->path));
  }
  if (was_rewritten(*source, content)) return look_again(content.id, false);

  return [keeper = std::move(keeper), outcome, job = run.job](store::Sql& sql, jobs::Urgency urgency) {
    auto analysed = keeper->write_waiting(sql);
    conclude(sql, analysed, outcome, job);
    queue_content(sql, analysed, urgency, analysed.pending.empty() ? 0 : job.failures + 1);
  };
}

}  // namespace pinakes::pipeline
