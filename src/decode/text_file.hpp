#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/facts.hpp"
#include "decode/recording.hpp"

namespace pinakes::decode {

/// A text file's content as UTF-8, or nothing if it is not text. Throws `Fault::bad_input` with the cause.
[[nodiscard]] std::optional<std::string> text_in(const std::filesystem::path& file);
/// The same, but it also throws for what is not text.
[[nodiscard]] std::string read_text(const std::filesystem::path& file);

/// What an SRT, WebVTT, ASS or XMP file holds.
struct Sidecar {
  std::vector<Cue> cues;  ///< In order of their starts. Telemetry is not among them.
  Captured captured;
};

/// Nothing where the file's text is none of those. Throws `Fault::bad_input` where it is, but is corrupt.
[[nodiscard]] std::optional<Sidecar> sidecar_in(const std::string& text, const std::filesystem::path& file);
/// Throws `Fault::bad_input` with the cause.
[[nodiscard]] Sidecar read_sidecar(const std::filesystem::path& file);

}  // namespace pinakes::decode
