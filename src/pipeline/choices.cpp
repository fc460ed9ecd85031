#include "pipeline/choices.hpp"

#include "catalogue/results.hpp"
#include "catalogue/schema.hpp"
#include "core/log.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/plan.hpp"
#include "text/script.hpp"

namespace pinakes::pipeline {
namespace {

using models::Role;

void set_pin(store::Sql& sql, Role role, const models::Pin& pin) {
  catalogue::set(sql, "model." + name_of(role), pin.name);
  catalogue::set(sql, "revision." + name_of(role), pin.revision);
}

}  // namespace

std::optional<models::Pin> pin_of(store::Sql& sql, Role role) {
  const auto name = catalogue::setting(sql, "model." + name_of(role));
  if (!name) return std::nullopt;
  return models::Pin{*name, catalogue::setting(sql, "revision." + name_of(role)).value()};
}

std::optional<models::Pin> StoredPins::get(Role role) {
  return database_.ask([&](store::Sql& sql) { return pin_of(sql, role); });
}

models::Pin StoredPins::settle(Role role, const models::Pin& pin) {
  std::optional<models::Pin> earlier;
  database_.write([&](store::Sql& sql) {
    earlier = pin_of(sql, role);
    if (!earlier) set_pin(sql, role, pin);
  });
  return earlier.value_or(pin);
}

std::int64_t model_changes(store::Sql& sql) { return catalogue::count(sql, "model_changes"); }

void use_model(store::Sql& sql, Role role, const models::Pin& pin, jobs::Urgency urgency) {
  if (pin_of(sql, role) == pin) return;
  set_pin(sql, role, pin);
  catalogue::count_up(sql, "model_changes");
  if (role == Role::text) catalogue::drop_meanings(sql);
  if (role == Role::picture) catalogue::drop_looks(sql);
  if (role == Role::text || role == Role::picture) log_change_to_all(sql);

  for (const auto& id : catalogue::all_contents(sql)) {
    auto content = catalogue::content_with_id(sql, id).value();
    auto affected = content.analysers;
    std::erase_if(affected, [&](Analyser analyser) { return role_of(analyser) != role; });
    if (role == Role::text || !affected.empty()) redo(sql, content, affected, urgency);
  }
}

std::optional<Role> role_of(Analyser analyser) {
  if (analyser == Analyser::scenes) return Role::picture;
  if (analyser == Analyser::objects) return Role::objects;
  if (analyser == Analyser::screen_text) return Role::ocr;
  if (analyser == Analyser::speech) return Role::speech;
  return std::nullopt;
}

void warm(models::Inference& inference, Role role) try {
  if (role == Role::speech) inference.speech();
  if (role == Role::text) inference.text();
  if (role == Role::picture) inference.picture();
  if (role == Role::objects) inference.objects();
  if (role == Role::ocr) inference.ocr();
} catch (const std::exception& fault) {
  log::debug(fault.what());
}

Script script_of(store::Sql& sql) {
  return named<Script>(catalogue::setting(sql, "script").value_or("")).value_or(Script::simplified);
}

void use_script(store::Sql& sql, Script script, jobs::Urgency urgency) {
  if (script_of(sql) == script) return;
  catalogue::set(sql, "script", name_of(script));
  for (const auto& id : catalogue::all_contents(sql)) {
    auto content = catalogue::content_with_id(sql, id).value();
    if (!content.analysers.contains(Analyser::speech)) continue;
    auto said = catalogue::findings_of(sql, id);
    std::erase_if(said, [](const Finding& finding) { return finding.by != Analyser::speech; });
    bool changed = false;
    for (auto& sentence : said) {
      if (sentence.language != "zh") continue;
      sentence.text = sentence.text.transform(script == Script::traditional ? text::traditional : text::simplified);
      changed = true;
    }
    if (!changed && content.pending.empty()) continue;
    catalogue::drop_results(sql, id, Analyser::speech);
    catalogue::add_findings(sql, id, said);
    redo(sql, content, {}, urgency);
  }
}

}  // namespace pinakes::pipeline
