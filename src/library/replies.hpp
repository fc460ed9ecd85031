#pragma once

// What the operations give, besides records.

#include "core/record.hpp"
#include "jobs/job.hpp"
#include "pipeline/choices.hpp"

namespace pinakes::library {

/// A moment, page or picture that matched.
struct Hit {
  std::string id;
  std::string path;
  std::string name;
  Kind kind{};
  Place at;
  std::string text;
  double score = 0;
  std::vector<std::string> why;  ///< Types of finding, the strongest first, and `name` for the file's name.
  std::optional<bool> offline;
};
BOOST_DESCRIBE_STRUCT(Hit, (), (id, path, name, kind, at, text, score, why, offline))

struct Found {
  std::string query;
  std::vector<Hit> hits;  ///< The best first.
};
BOOST_DESCRIBE_STRUCT(Found, (), (query, hits))

struct JobReport {
  std::int64_t id = 0;
  jobs::Stage stage{};
  jobs::Status state{};
  Lane lane{};
  int priority = 0;
  double progress = 0;
  std::string item;
  std::string path;
  std::optional<std::string> error;
};
BOOST_DESCRIBE_STRUCT(JobReport, (), (id, stage, state, lane, priority, progress, item, path, error))

struct ModelReport {
  models::Role role{};
  std::optional<std::string> model;  ///< Unset until the library first needs one.
  std::optional<std::string> revision;
  std::vector<std::string> defaults;
  std::vector<std::string> better;  ///< The defaults that rank above the one in use.
};
BOOST_DESCRIBE_STRUCT(ModelReport, (), (role, model, revision, defaults, better))

struct SettingsReport {
  pipeline::Script script{};
};
BOOST_DESCRIBE_STRUCT(SettingsReport, (), (script))

}  // namespace pinakes::library
