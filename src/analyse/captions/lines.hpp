#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "analyse/captions/imprint.hpp"
#include "analyse/captions/transcript.hpp"

namespace pinakes::analyse {

/// The lines of text that are on screen, or just were. It decides which need reading, and keeps the transcript up to
/// date. Boxes are in pixels of a glimpse.
class Lines {
 public:
  Lines(Strokes& strokes, Transcript& transcript) : strokes_{strokes}, transcript_{transcript} {}

  /// Checks each line against the newest glimpse. Where one has changed, the strokes become new again.
  void follow(Seconds now);
  /// The lines on screen stay until then.
  void finish(Seconds end);

  /// The band, with the lines that have just changed in it.
  [[nodiscard]] Box with_changed(Box band) const;
  /// Whether this is a line that is being followed, or part of one.
  [[nodiscard]] bool followed(Box place) const;

  /// Takes a line that was found in the newest glimpse, and calls `read` unless it is known. One that moves is read
  /// when it is found a second time, unless this is the `only_chance`. Says whether any text was read.
  bool note(Box place, bool only_chance, const std::function<std::optional<Showing>()>& read);

 private:
  struct Line {
    Imprint imprint;
    std::optional<int> showing;  ///< Unset until it is read, and 0 where it is not legible.
    bool well_read = false;
    std::optional<Seconds> gone;  ///< One that moves is gone as soon as it is found.
  };

  [[nodiscard]] const Line* known_as(const Imprint& found) const;

  Strokes& strokes_;
  Transcript& transcript_;
  std::vector<Line> lines_;
  Seconds now_ = 0;
};

}  // namespace pinakes::analyse
