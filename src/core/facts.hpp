#pragma once

#include <boost/describe/class.hpp>
#include <boost/describe/enum.hpp>
#include <optional>
#include <string>

#include "core/place.hpp"

namespace pinakes {

BOOST_DEFINE_ENUM_CLASS(Kind, video, audio, picture, document)

/// A file's measurements. Width and height are upright, in square pixels.
struct Media {
  std::optional<Seconds> duration;
  std::optional<int> width;
  std::optional<int> height;
  std::optional<int> pages;

  bool operator==(const Media&) const = default;
};
BOOST_DESCRIBE_STRUCT(Media, (), (duration, width, height, pages))

/// When and where a file was recorded.
struct Captured {
  /// ISO 8601 local time, with its offset only where that is known. A time known only in UTC ends in `Z`.
  std::optional<std::string> time;
  std::optional<double> lat;
  std::optional<double> lon;

  bool operator==(const Captured&) const = default;
};
BOOST_DESCRIBE_STRUCT(Captured, (), (time, lat, lon))

}  // namespace pinakes
