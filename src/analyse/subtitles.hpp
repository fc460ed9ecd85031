#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "decode/recording.hpp"

namespace pinakes::analyse {

/// A subtitle as a `speech` finding.
[[nodiscard]] Finding spoken(const decode::Cue& cue);

struct Subtitles {
  std::vector<Finding> findings;      ///< In order of their starts.
  std::vector<std::string> warnings;  ///< One for each sidecar that could not be read, with the cause.
};

/// The subtitles among a file's sidecars. Telemetry and XMP give none.
[[nodiscard]] Subtitles sidecar_subtitles(const std::vector<std::filesystem::path>& sidecars);

}  // namespace pinakes::analyse
