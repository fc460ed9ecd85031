#pragma once

#include "catalogue/items.hpp"
#include "jobs/job.hpp"

namespace pinakes::pipeline {

/// A file to catalogue, by its absolute path.
struct Arrival {
  std::filesystem::path path;
  std::vector<std::filesystem::path> sidecars;
};

/// What its owner says of it. What is unset stays as it was.
struct Wishes {
  std::optional<std::string> collection;
  std::optional<std::string> language;  ///< "auto" takes back one that was stated before.
  jobs::Urgency urgency;
};

/// Makes sure that the file is an item and on its way to being found, without reading it. False if nothing is left to
/// do for it.
bool take_in(store::Sql& sql, const Arrival& arrival, const Wishes& wishes);

}  // namespace pinakes::pipeline
