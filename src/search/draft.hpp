#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/entry.hpp"
#include "search/sights.hpp"

namespace pinakes::search {

/// A text that goes into an entry's meaning.
struct Phrase {
  std::string text;
  float weight = 1;
  bool recurs = false;  ///< It is one of the few thousand that labels give, and worth remembering.
};

/// An entry whose meaning is yet to be worked out, as the weighted sum of its phrases.
struct Draft {
  Entry entry;
  std::vector<Phrase> phrases;
};

/// A picture or shot, put into the words that someone would use to ask for it.
[[nodiscard]] Draft described(const Sight& sight);

/// The passages, the stretches of speech and the text on screen.
[[nodiscard]] std::vector<Draft> quoted(std::span<const Finding> findings);

}  // namespace pinakes::search
