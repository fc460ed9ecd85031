#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/entry.hpp"
#include "core/facts.hpp"

namespace pinakes::index {

/// An item as the index knows it.
struct Listing {
  Kind kind{};
  std::string collection;
  std::string name;               ///< The file's name, which is searched too.
  std::string date;               ///< YYYY-MM-DD: of capture, or else of the file's last change.
  std::vector<std::string> tags;  ///< From `search::tags_of`.
  std::vector<Entry> entries;
};

/// One line of the change log. It replaces whatever the index held for the item.
struct Change {
  std::int64_t sequence = 0;  ///< From 1, rising in commit order, with gaps.
  std::string item;
  std::optional<Listing> listing;  ///< Nothing when the item was removed.
};

/// The database's side of the index, which is derived from it alone.
class Log {
 public:
  virtual ~Log() = default;
  /// Different for every library, so that an index is never used with another's database.
  [[nodiscard]] virtual std::string identity() = 0;
  /// The next changes in order, at most `most`. One that a later change has replaced may be left out.
  [[nodiscard]] virtual std::vector<Change> after(std::int64_t sequence, int most) = 0;
};

}  // namespace pinakes::index
