#pragma once

#include <boost/describe/class.hpp>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "core/vector.hpp"

namespace pinakes {

/// Words that an entry can be found by, and the sense that they came from.
struct Evidence {
  FindingType type{};
  std::string text;
  std::string aliases;  ///< More words for the same thing, which are matched, each once, but never shown.
  double weight = 1;    ///< What one mention counts for. At 0 the text is shown but not matched.

  bool operator==(const Evidence&) const = default;
};
BOOST_DESCRIBE_STRUCT(Evidence, (), (type, text, aliases, weight))

/// Something a search can land on: a passage, a stretch of speech, a shot, a picture or a whole item.
struct Entry {
  Place at;            ///< Empty for a picture or a whole item.
  bool whole = false;  ///< It sums up an item that has finer entries too.
  std::vector<Evidence> evidence;
  Vector meaning;  ///< From the `text` model, as `search::Lens` scales it; may be empty.
  Vector look;     ///< In the `picture` model's space; may be empty.
};

}  // namespace pinakes
