#pragma once

#include <cstdint>
#include <vector>

#include "analyse/captions/strokes.hpp"

namespace pinakes::analyse {

/// The still strokes of one line of text, by which it is followed without being read again.
class Imprint {
 public:
  /// Of the newest glimpse. The box is in its pixels.
  Imprint(const Strokes& strokes, Box box);

  [[nodiscard]] Box box() const { return box_; }
  /// Whether the line stood still, and so can be followed.
  [[nodiscard]] bool still() const { return still_; }
  /// Whether the newest glimpse shows the same line, with no character lost or gained.
  [[nodiscard]] bool holds(const Strokes& strokes, bool well_read) const;
  /// When the run of glimpses that show the line began, as far back as they are kept.
  [[nodiscard]] Seconds shown_since(const Strokes& strokes) const;
  /// Whether its strokes in a part of the newest glimpse are still there, however faint, as when a line fades, grows
  /// or is wiped away rather than replaced.
  [[nodiscard]] bool lingers_in(const Strokes& strokes, Box part) const;

 private:
  /// The share of its strokes in `part` that have kept `strength` times their rise.
  [[nodiscard]] double kept(const Edges& edges, Box part, double strength) const;
  template <class Visit>
  void each_pixel(Box part, Visit visit) const;

  Box box_;
  int row_length_;
  int least_rise_ = 0;  ///< Of a stroke; weaker edges belong to what is behind the text.
  bool still_ = false;
  std::vector<std::int8_t> strokes_;  ///< Over the box; 0 where there is none.
  std::vector<std::int8_t> edges_;    ///< Over the box, strokes or not.
};

}  // namespace pinakes::analyse
