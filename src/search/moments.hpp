#pragma once

#include <vector>

#include "index/snapshot.hpp"

namespace pinakes::search {

/// An entry that scores this much has to do with the query, whatever else does.
constexpr double least_related = 0.25;

struct Scored {
  index::Candidate candidate;
  double score = 0;
};

/// Hits in one item that a person would take for one.
struct Moment {
  Place at;
  double score = 0;
  std::vector<const Scored*> hits;  ///< The best first.
};

/// The best first, from hits that come the best first. Ties keep their order.
[[nodiscard]] std::vector<Moment> moments_among(const std::vector<Scored>& hits);

}  // namespace pinakes::search
