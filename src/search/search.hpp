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
  /// Set it where the library's `picture` model can `imagine` words, as SigLIP can. Otherwise that model is loaded only
  /// for `like`, which keeps a cold search quick.
  bool pictures_know_words = false;
};

/// A moment, page or picture that matched.
struct Match {
  std::string item;
  Place at;
  std::string text;
  double score = 0;
  std::vector<FindingType> why;  ///< The strongest first. Empty where only the name or the filter matched.
  bool by_name = false;          ///< The file's name matched, which is a reason to show beside `why`.
};

/// The best first. It asks only for the models whose vectors the index holds.
[[nodiscard]] std::vector<Match> search(const index::Snapshot& index, const Query& query, models::Inference& inference);

}  // namespace pinakes::search
