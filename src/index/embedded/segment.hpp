#pragma once

#include <optional>
#include <set>

#include "index/embedded/layout.hpp"

namespace pinakes::index {

/// Some items' words and vectors, which never change. Every call may meet damage and throw `Damage`.
class Segment {
 public:
  explicit Segment(Sealed file) : file_{std::move(file)}, root_{file_.root<layout::Root>()} {}

  [[nodiscard]] std::uint64_t checksum() const { return file_.checksum(); }
  [[nodiscard]] std::span<const layout::ItemRow> items() const { return file_.read(root_.items); }
  [[nodiscard]] std::span<const layout::EntryRow> entries() const { return file_.read(root_.entries); }
  [[nodiscard]] std::string_view id(std::uint32_t item) const { return file_.text(file_.read(root_.items, item).id); }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view id) const;
  [[nodiscard]] std::vector<layout::Posting> postings(std::string_view term) const;
  /// For each item, whether it passes.
  [[nodiscard]] std::vector<bool> passing(const Filter& filter) const;
  /// Sets the score of each entry of the `allowed` items that has a vector of the query's size.
  void dots(Space space, const Vector& query, const std::vector<bool>& allowed, std::span<float> scores) const;
  /// With no scores.
  [[nodiscard]] Candidate candidate(std::uint32_t entry) const;

 private:
  Sealed file_;
  layout::Root root_;
};

/// A segment's place in the index.
struct Part {
  std::shared_ptr<const Segment> segment;
  std::int64_t through = 0;      ///< It holds the log's changes after the part before it, up to this one.
  std::set<std::uint32_t> dead;  ///< Its items that later changes replaced or removed.

  [[nodiscard]] std::size_t live_entries() const;
};

}  // namespace pinakes::index
