#pragma once

#include <boost/describe/enum.hpp>
#include <optional>
#include <string>

#include "core/place.hpp"

namespace pinakes {

BOOST_DEFINE_ENUM_CLASS(FindingType, shot, speech, screen_text, object, scene, text)

/// What made a finding. Each can fail, and be run again, without the others.
BOOST_DEFINE_ENUM_CLASS(Analyser, shots, scenes, objects, screen_text, speech, subtitles, text)

/// Something seen, heard or read, at a place.
struct Finding {
  FindingType type{};
  Analyser by{};
  Place at;
  std::optional<std::string> text;
  std::optional<double> confidence;     ///< From 0 to 1.
  std::optional<std::string> language;  ///< Of speech, as "zh" or "en".

  bool operator==(const Finding&) const = default;
};
BOOST_DESCRIBE_STRUCT(Finding, (), (type, by, at, text, confidence, language))

}  // namespace pinakes
