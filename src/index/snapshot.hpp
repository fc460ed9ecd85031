#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/entry.hpp"
#include "core/facts.hpp"

namespace pinakes::index {

/// Which items may be found. A list lets through any of its values, and an empty one lets through all.
struct Filter {
  std::vector<Kind> kinds;
  std::vector<std::string> collections;
  std::vector<std::string> tags;     ///< Unlike the others, all of these are required. Case does not matter.
  std::optional<std::string> since;  ///< YYYY-MM-DD, included.
  std::optional<std::string> until;  ///< YYYY-MM-DD, included.

  bool operator==(const Filter&) const = default;
};

/// Which of an entry's two vectors.
enum class Space { meaning, look };

/// What to score entries by. Any of the three may be empty.
struct Request {
  std::vector<std::string> terms;  ///< From `text::sought_terms`.
  Vector meaning;
  Vector look;
  Filter filter;
  std::size_t depth = 100;  ///< How many of the best to take by each of the three.
};

/// An entry, with how well it meets each part of a request.
struct Candidate {
  std::string item;
  std::string name;  ///< The file's, on the item's first entry, which is matched by it too; else empty.
  Entry entry;       ///< Without its vectors.
  /// BM25 with the whole library's statistics, as a share of the most that the terms could score.
  float words = 0;
  /// The share of the terms that the entry has at all, the rarer counting for more.
  float covered = 0;
  /// Dot products, within 0.01. Nothing where the entry has no vector of the same size.
  std::optional<float> meaning;
  std::optional<float> look;
};

/// The index as it stood at one moment. Safe from any thread, for as long as its `Index` lasts.
class Snapshot {
 public:
  virtual ~Snapshot() = default;
  [[nodiscard]] virtual bool holds(Space space) const = 0;
  /// The best entries that pass the filter, each once, in no order.
  [[nodiscard]] virtual std::vector<Candidate> candidates(const Request& request) const = 0;
  /// The first entry of each item that passes, the latest date first.
  [[nodiscard]] virtual std::vector<Candidate> latest(const Filter& filter, std::size_t most) const = 0;
};

}  // namespace pinakes::index
