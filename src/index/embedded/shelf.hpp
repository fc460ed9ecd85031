#pragma once

#include <functional>

#include "index/embedded/segment.hpp"
#include "index/log.hpp"

namespace pinakes::index {

/// Gives a new segment's bytes a home, on disk or in memory.
using Keep = std::function<Sealed(std::string bytes)>;

/// The parts that together hold the log up to one change, the oldest first. It is cheap to copy.
struct Shelf {
  std::vector<Part> parts;
  std::int64_t through = 0;
  std::string last_item;  ///< Of that change.

  /// Marks an item as dead wherever it is held.
  void drop(std::string_view item);
  /// Takes in the changes after `through`, and says whether there were any.
  bool catch_up(Log& log, const Keep& keep);
  /// Joins one run of small parts, or frees the space of dead items in one. It reads their items from the log again, so
  /// there is only one way that a segment is ever made. Says whether anything was due.
  bool merge(Log& log, const Keep& keep);
  /// False where the database has gone back in time, as when it is restored from a backup.
  [[nodiscard]] bool follows(Log& log) const;
};

}  // namespace pinakes::index
