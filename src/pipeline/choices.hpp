#pragma once

// What a library has chosen, its models and its Chinese script, and what must be redone when a choice changes.

#include "core/finding.hpp"
#include "jobs/job.hpp"
#include "models/pins.hpp"
#include "store/database.hpp"

namespace pinakes::pipeline {

BOOST_DEFINE_ENUM_CLASS(Script, simplified, traditional)

[[nodiscard]] std::optional<models::Pin> pin_of(store::Sql& sql, models::Role role);

class StoredPins final : public models::Pins {
 public:
  explicit StoredPins(store::Database& database) : database_{database} {}

  [[nodiscard]] std::optional<models::Pin> get(models::Role role) override;
  models::Pin settle(models::Role role, const models::Pin& pin) override;

 private:
  store::Database& database_;
};

/// Rises whenever a model is replaced. Whoever loaded models before that must load them again.
[[nodiscard]] std::int64_t model_changes(store::Sql& sql);

/// Pins a model, and queues the work that depends on it. The old model's vectors go at once, so that they are never
/// compared with the new one's; until they are made again, their items are found by everything else.
void use_model(store::Sql& sql, models::Role role, const models::Pin& pin, jobs::Urgency urgency);

/// The model that an analyser needs, if it needs one.
[[nodiscard]] std::optional<models::Role> role_of(Analyser analyser);
/// Has a model fetched and loaded now. A failure is left for whoever needs the model to meet.
void warm(models::Inference& inference, models::Role role);

[[nodiscard]] Script script_of(store::Sql& sql);
/// Rewrites the Mandarin that was transcribed so far, and queues those records to be made again.
void use_script(store::Sql& sql, Script script, jobs::Urgency urgency);

}  // namespace pinakes::pipeline
