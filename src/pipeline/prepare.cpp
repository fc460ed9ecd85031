#include <algorithm>

#include "analyse/analyse.hpp"
#include "catalogue/results.hpp"
#include "core/digest.hpp"
#include "jobs/queue.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/stages.hpp"
#include "pipeline/stamp.hpp"

namespace pinakes::pipeline {
namespace {

using catalogue::Content;
using catalogue::Item;

// With thousands of identical files, looking for every one of them each time would take quadratic time.
constexpr int twins_to_look_for = 16;

/// What reading an item's files showed.
struct Reading {
  Content content;
  std::string sidecars;  ///< Each one's ending and digest.
};

std::optional<Reading> read(const Item& item) {
  const auto probe = decode::probe(item.path);
  if (!probe) return std::nullopt;
  Reading reading;
  auto& content = reading.content;
  content.sha256 = sha256_of_file(item.path);
  content.probe = *probe;
  content.probe.captured = decode::with_sidecars(probe->captured, item.sidecars);
  content.analysers = content.pending = analyse::analysers_for(*probe, item.sidecars);
  for (const auto& sidecar : item.sidecars) {
    // The ending, such as `.zh.srt`, says how it is read. The rest of the name must not matter, for files are renamed.
    const auto name = sidecar.filename().string();
    reading.sidecars += name.substr(std::min(name.size(), item.path.stem().native().size())) + '/';
    try {
      reading.sidecars += sha256_of_file(sidecar);
    } catch (const Error&) {
      reading.sidecars += "unreadable";  // The analysis says so, and the main file is catalogued all the same.
    }
  }
  return reading;
}

// The item with the same bytes whose file has gone: this one, before it was moved. One of the same name is likeliest.
std::optional<Item> before_move(store::Sql& sql, const Item& item, const std::string& sha256) {
  std::optional<Item> found;
  for (const auto& content : catalogue::contents_with_sha256(sql, sha256)) {
    for (auto& twin : catalogue::items_of(sql, content, twins_to_look_for)) {
      if (!is_missing(twin.path)) continue;
      if (twin.path.filename() == item.path.filename()) return twin;
      if (!found) found = std::move(twin);
    }
  }
  return found;
}

void follow_move(store::Sql& sql, Item& item, const Item& before) {
  remove_item(sql, item);
  jobs::Queue{sql}.cancel(before.id);
  item.id = before.id;
  item.content = before.content;
  if (item.collection == catalogue::default_collection) item.collection = before.collection;
  if (!item.language) item.language = before.language;
}

// When only a sidecar or the stated language differs, most of what was found in the same bytes still holds.
void inherit(store::Sql& sql, Content& content) {
  for (const auto& id : catalogue::contents_with_sha256(sql, content.sha256)) {
    const auto donor = catalogue::content_with_id(sql, id).value();
    if (donor.state != State::done || donor.probe.format != content.probe.format) continue;
    // A warning may be about a sidecar that has since been mended.
    if (!donor.warnings.empty() && donor.analysers.contains(Analyser::subtitles)) continue;
    std::erase_if(content.pending, [&](Analyser analyser) {
      if (analyser == Analyser::subtitles || (analyser == Analyser::speech && donor.language != content.language)) {
        return false;
      }
      return donor.analysers.contains(analyser) && !donor.missing.contains(name_of(analyser));
    });
    catalogue::copy_results(sql, donor.id, content.id);
    for (const auto analyser : donor.analysers) {
      if (!content.analysers.contains(analyser)) catalogue::drop_results(sql, content.id, analyser);
    }
    content.warnings = donor.warnings;
    return;
  }
}

void attach(store::Sql& sql, Item& item, Reading reading, jobs::Urgency urgency) {
  auto& fresh = reading.content;
  if (!item.content) {
    if (const auto before = before_move(sql, item, fresh.sha256)) follow_move(sql, item, *before);
  }
  if (fresh.probe.has_sound) fresh.language = item.language;
  const auto recipe = name_of(fresh.probe.format) + '/' + fresh.language.value_or("") + '/' + reading.sidecars;
  fresh.id = sha256(fresh.sha256 + recipe).substr(0, 32);

  auto known = catalogue::content_with_id(sql, fresh.id);
  if (!known) {
    inherit(sql, fresh);
    queue_content(sql, fresh, urgency);
  } else if (known->state != State::done && !jobs::Queue{sql}.hurry(known->id, urgency)) {
    queue_content(sql, *known, urgency);
  }
  item.state.reset();
  give_content(sql, item, fresh.id);
  if (known && known->has_entries) queue_index(sql, item, urgency);
}

}  // namespace

Commit prepare_item(const Workshop& workshop, Run& run) {
  const auto load = [id = run.job.subject](store::Sql& sql) { return catalogue::item_with_id(sql, id); };
  const auto item = workshop.storage.database->ask(load).value();
  if (is_missing(item.path)) {
    return [load](store::Sql& sql, jobs::Urgency) {
      auto gone = load(sql).value();
      gone.state.reset();
      gone.stamp.clear();
      mark_missing(sql, gone);
    };
  }

  const auto stamp = stamp_of(item.path, item.sidecars);
  auto reading = read(item);
  if (stamp_of(item.path, item.sidecars).text != stamp.text) {
    throw Error{Fault::passing, "{} is still being written; add it again when it is whole", item.path.string()};
  }
  return [load, stamp, reading = std::move(reading)](store::Sql& sql, jobs::Urgency urgency) mutable {
    auto prepared = load(sql).value();
    prepared.stamp = stamp.text;
    prepared.modified = stamp.date();
    if (reading) return attach(sql, prepared, *std::move(reading), urgency);
    // It stays on record, so that the next `add` need not read it again.
    prepared.state = State::skipped;
    give_content(sql, prepared, std::nullopt);
  };
}

}  // namespace pinakes::pipeline
