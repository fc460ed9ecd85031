#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace pinakes {

/// An environment variable, unless it is unset or empty.
[[nodiscard]] std::optional<std::string> setting(const std::string& name);

/// `$XDG_CACHE_HOME` and `$XDG_DATA_HOME`, with their usual defaults.
[[nodiscard]] std::filesystem::path cache_home();
[[nodiscard]] std::filesystem::path data_home();

/// How many threads do heavy work: `$PINAKES_THREADS`, or the cores that this process may use.
[[nodiscard]] int thread_count();

}  // namespace pinakes
