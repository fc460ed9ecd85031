#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/image.hpp"
#include "index/index.hpp"
#include "models/inference.hpp"

namespace pinakes::search {

struct Query {
  std::string words;          ///< May be empty when there is a picture or a filter.
  std::optional<Image> like;  ///< Find what looks like this.
  index::Filter filter;
  int limit = 10;
};

/// A moment, page or picture that matched.
struct Match {
  std::string item;
  Place at;
  std::string text;
  double score = 0;
  std::vector<FindingType> why;
};

/// The best first. It asks only for the models whose vectors the index holds.
[[nodiscard]] std::vector<Match> search(const index::Snapshot& index, const Query& query, models::Inference& inference);

}  // namespace pinakes::search
