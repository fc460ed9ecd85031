#include <algorithm>

#include "catalogue/contents.hpp"
#include "core/settings.hpp"
#include "library/downloads.hpp"
#include "library/shift.hpp"

namespace pinakes::library {
namespace {

ModelReport report_of(store::Database& database, models::Role role) {
  ModelReport report{.role = role, .defaults = models::defaults_for(role)};
  const auto pin = pipeline::StoredPins{database}.get(role);
  if (!pin) return report;
  report.model = pin->name;
  if (!pin->revision.empty()) report.revision = pin->revision;
  // We cannot rank a model of the owner's own choosing.
  if (const auto place = std::ranges::find(report.defaults, pin->name); place != report.defaults.end()) {
    report.better.assign(report.defaults.begin(), place);
  }
  return report;
}

// What could not be redone: contents with no file in reach, and those that an analyser failed on.
void tell_what_is_left(store::Sql& sql, Observer& observer) {
  int waiting = 0;
  int lacking = 0;
  for (const auto& id : catalogue::all_contents(sql)) {
    const auto content = catalogue::content_with_id(sql, id).value();
    waiting += content.state == State::analysing ? 1 : 0;
    lacking += content.missing.empty() ? 0 : 1;
  }
  if (waiting > 0) observer.note(std::to_string(waiting) + " offline will be redone when they are added again");
  if (lacking > 0) observer.note(std::to_string(lacking) + " made without an analyser; `pinakes show` says why");
}

}  // namespace

void Library::run(const ListModels& /*list*/, const Each<ModelReport>& each) {
  const auto storage = pipeline::Storage::open(folder_);
  for (const auto role : every<models::Role>()) each(report_of(*storage.database, role));
}

void Library::run(const UseModel& use, const Each<ModelReport>& each) {
  // A library that will be refused is not worth a download.
  if (pipeline::Storage::exists(folder_)) std::ignore = pipeline::Storage::create(folder_);
  const auto pin = [&] {
    Pool pool{thread_count()};
    Downloads downloads;
    return models::try_model(use.role, use.model, pool,
                             [&](const models::Download& download) { observer_.progress(downloads.after(download)); });
  }();
  const auto storage = pipeline::Storage::create(folder_);
  Shift shift{storage, worker_command_, observer_};
  storage.database->write([&](store::Sql& sql) { pipeline::use_model(sql, use.role, pin, shift.urgency()); });
  tidy(storage);
  shift.drain();
  storage.database->read([&](store::Sql& sql) { tell_what_is_left(sql, observer_); });
  each(report_of(*storage.database, use.role));
}

void Library::run(const ShowSettings& /*show*/, const Each<SettingsReport>& each) {
  each({pipeline::Storage::open(folder_).database->ask(pipeline::script_of)});
}

void Library::run(const UseScript& use, const Each<SettingsReport>& each) {
  const auto storage = pipeline::Storage::create(folder_);
  Shift shift{storage, worker_command_, observer_};
  storage.database->write([&](store::Sql& sql) { pipeline::use_script(sql, use.script, shift.urgency()); });
  shift.drain();
  each({use.script});
}

}  // namespace pinakes::library
