#pragma once

#include <boost/describe/class.hpp>
#include <string>
#include <vector>

#include "analyse/captions/transcript.hpp"
#include "analyse/senses.hpp"
#include "analyse/video/storyboard.hpp"

namespace pinakes::analyse {

/// How far the analysis of a picture or recording has come. Each part goes at its own pace, so none waits for another
/// when a batch is made.
struct Bookmark {
  Storyboard::Mark shots;
  Transcript::Mark captions;
  Seconds heard_until = 0;
  std::size_t cues_given = 0;
  Seconds decoded_until = 0;
  bool finished = false;
  Outcome outcome;

  /// The beginning, for an empty text.
  [[nodiscard]] static Bookmark read(const std::string& text);
  [[nodiscard]] std::string written() const;
};

}  // namespace pinakes::analyse
