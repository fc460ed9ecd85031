#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace pinakes::pipeline {

/// What the file system says of a file and its sidecars, without reading them.
struct Stamp {
  std::string text;  ///< Differs whenever one of them was written, even by a program that puts the old date back.
  std::int64_t size = 0;
  std::int64_t modified = 0;  ///< In seconds since 1970.

  /// Of the last change, as YYYY-MM-DD in local time.
  [[nodiscard]] std::string date() const;
};

[[nodiscard]] Stamp stamp_of(const std::filesystem::path& file, const std::vector<std::filesystem::path>& sidecars);

/// Surely not there, as opposed to out of our reach.
[[nodiscard]] bool is_missing(const std::filesystem::path& file);

}  // namespace pinakes::pipeline
