#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "library/observer.hpp"
#include "pipeline/intake.hpp"

namespace pinakes::library {

/// The one path that the library knows a file by: absolute, through no linked folder. A link to a file keeps its own
/// name, which is the one that its owner knows.
[[nodiscard]] std::filesystem::path settled_path(const std::filesystem::path& path);

struct Walk {
  std::vector<pipeline::Arrival> files;      ///< Each once, with its sidecars.
  std::set<std::filesystem::path> named;     ///< Those that were asked for by name.
  std::vector<std::filesystem::path> roots;  ///< Everywhere it started from, whether or not anything was there.
};

/// Finds the files at and under some paths. It leaves out hidden files, litter, what a glob in `exclude` matches and
/// the library's own folder; the first two are taken when they are named.
[[nodiscard]] Walk walk(const std::vector<std::string>& paths, const std::vector<std::string>& exclude,
                        const std::filesystem::path& library, Observer& observer);

}  // namespace pinakes::library
