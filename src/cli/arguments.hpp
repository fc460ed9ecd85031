#pragma once

#include <boost/mp11/algorithm.hpp>
#include <filesystem>
#include <optional>
#include <variant>

#include "library/operations.hpp"

namespace pinakes::cli {

struct Command {
  std::filesystem::path library;
  bool json = false;
  boost::mp11::mp_rename<library::Operations, std::variant> operation;
};

/// Nothing where it has printed the help or the version. Throws `Fault::usage`.
[[nodiscard]] std::optional<Command> parse(int count, char** words);

}  // namespace pinakes::cli
