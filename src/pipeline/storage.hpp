#pragma once

#include <filesystem>
#include <memory>

#include "store/blobs.hpp"
#include "store/database.hpp"

namespace pinakes::pipeline {

/// The version of a library's tables and folders that this program reads and writes.
constexpr int library_format = 1;

/// Everything that one library keeps.
struct Storage {
  [[nodiscard]] static bool exists(const std::filesystem::path& folder);
  /// Throws `Fault::not_found` where there is no library, and `Fault::refused` for a newer one. Changes nothing.
  [[nodiscard]] static Storage open(const std::filesystem::path& folder);
  /// As `open`, but makes the library if there is none.
  [[nodiscard]] static Storage create(const std::filesystem::path& folder);

  [[nodiscard]] std::filesystem::path index_folder() const;
  [[nodiscard]] std::filesystem::path presence_file() const;

  std::filesystem::path folder;
  std::unique_ptr<store::Database> database;
  std::unique_ptr<store::Blobs> blobs;
};

}  // namespace pinakes::pipeline
