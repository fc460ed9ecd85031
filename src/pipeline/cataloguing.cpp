#include "catalogue/results.hpp"
#include "core/error.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/stages.hpp"
#include "search/entries.hpp"

namespace pinakes::pipeline {
namespace {

// A book or a film has too many passages to go ahead of other files' pictures.
constexpr std::size_t most_light_findings = 200;

}  // namespace

Commit catalogue_content(const Workshop& workshop, Run& run) {
  const auto id = run.job.subject;
  std::vector<Finding> findings;
  std::vector<View> views;
  workshop.storage.database->read([&](store::Sql& sql) {
    findings = catalogue::findings_of(sql, id);
    views = catalogue::views_of(sql, id);
  });

  const auto lane = findings.size() > most_light_findings ? Lane::heavy : Lane::light;
  std::vector<Entry> entries;
  std::optional<std::string> lack;
  try {
    entries = search::entries_of(findings, views, &workshop.inference.text(), workshop.pool, lane);
  } catch (const Error& error) {
    if (error.fault() == Fault::stopped || (error.fault() == Fault::passing && !run.job.is_last_try())) throw;
    lack = error.what();
    entries = search::entries_of(findings, views, nullptr, workshop.pool, lane);
  }

  return [id, lack, entries = std::move(entries), tags = search::tags_of(findings)](store::Sql& sql,
                                                                                    jobs::Urgency urgency) {
    auto content = catalogue::content_with_id(sql, id).value();
    content.missing.erase(meaning_part);
    if (lack) content.missing[meaning_part] = *lack;
    content.tags = tags;
    content.has_entries = true;
    content.state = State::done;
    save(sql, content);
    catalogue::replace_entries(sql, id, entries);
    for (auto& item : catalogue::items_of(sql, id)) {
      if (!item.state) queue_index(sql, item, urgency);
    }
  };
}

Commit index_item(const Workshop& /*workshop*/, Run& run) {
  return [id = run.job.subject](store::Sql& sql, jobs::Urgency) {
    auto item = catalogue::item_with_id(sql, id).value();
    item.state.reset();
    save(sql, item);
    log_change(sql, id);
  };
}

}  // namespace pinakes::pipeline
