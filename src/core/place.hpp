#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <optional>

namespace pinakes {

/// From the first frame or sample, as a player shows them.
using Seconds = double;

struct TimeSpan {
  Seconds start = 0;
  Seconds end = 0;

  [[nodiscard]] Seconds length() const { return end - start; }
  bool operator==(const TimeSpan&) const = default;
};
BOOST_DESCRIBE_STRUCT(TimeSpan, (), (start, end))

/// In pixels.
struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

/// In pixels. In JSON it is `[x, y, width, height]`.
struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const Box&) const = default;
};

/// Where in a file something is. Only the fields that apply are set.
struct Place {
  std::optional<Seconds> start;
  std::optional<Seconds> end;
  std::optional<int> page;             ///< From 1.
  std::optional<std::int64_t> offset;  ///< In code points.
  std::optional<std::int64_t> length;  ///< In code points.
  std::optional<Box> box;              ///< In the upright, full-size picture.

  bool operator==(const Place&) const = default;
};
BOOST_DESCRIBE_STRUCT(Place, (), (start, end, page, offset, length, box))

}  // namespace pinakes
