#pragma once

#include <filesystem>
#include <memory>

#include "index/log.hpp"
#include "index/snapshot.hpp"

namespace pinakes::index {

/// The port to words and vectors. Many threads and processes may use one index at once.
class Index {
 public:
  virtual ~Index() = default;
  /// Everything that the log holds now, whether or not it has been settled.
  [[nodiscard]] virtual std::shared_ptr<const Snapshot> snapshot() = 0;
  /// Writes what is new in the log to disk and merges what is due, so that later snapshots are quick.
  virtual void settle() = 0;
};

/// The index in this process, kept in `folder`. Files that are missing or damaged are made again from the log.
[[nodiscard]] std::unique_ptr<Index> open_embedded(const std::filesystem::path& folder, Log& log);

}  // namespace pinakes::index
