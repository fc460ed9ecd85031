#pragma once

#include <boost/describe/class.hpp>
#include <set>
#include <string>
#include <vector>

#include "core/finding.hpp"

namespace pinakes::analyse {

/// One line of text, for as long as it is on screen.
struct Showing {
  std::string text;
  float confidence = 0;
  Box box;
  TimeSpan at;
  bool moving = false;  ///< It could not be followed, so it is known only at the times that it was read.
  int id = 0;
};
BOOST_DESCRIBE_STRUCT(Showing, (), (text, confidence, box, at, moving, id))

/// Makes one finding of each caption from the readings of its lines, which may be repeated, partial or wrong.
class Transcript {
 public:
  struct Mark {
    Seconds until = 0;
    std::vector<Showing> open;  ///< Read, and not yet given.
  };

  explicit Transcript(std::vector<Showing> open);

  /// Takes a reading, in place of the earlier ones of the same line, and returns its id, which is that of the latest of
  /// those. `lingering` names the showings whose strokes are still part of it.
  int add(Showing reading, const std::set<int>& lingering);
  /// The showing is on screen until then at least.
  void extend(int id, Seconds end);

  /// The captions to which nothing read after this time could add, in order of time and then of place.
  [[nodiscard]] std::vector<Finding> take(Seconds now);
  [[nodiscard]] const std::vector<Showing>& open() const { return open_; }

 private:
  std::vector<Showing> open_;
  int last_id_ = 0;
};
BOOST_DESCRIBE_STRUCT(Transcript::Mark, (), (until, open))

}  // namespace pinakes::analyse
