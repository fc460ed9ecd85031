#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/facts.hpp"
#include "decode/recording.hpp"

namespace pinakes::decode {

class Container;

/// A date and time as cameras write them (`2024:05:01 18:20:11`, `2024.5.1 18:20:11`, `2024-05-01T18:20:11.5+0800`), in
/// the form of `Captured::time`. Nothing for what is no date, or is the zero of a clock that was never set.
[[nodiscard]] std::optional<std::string> capture_time(std::string_view written);
/// A time known in UTC, as a clock with that offset (`+0800`) showed it. With no such offset it stays as it is.
[[nodiscard]] std::string in_zone(const std::string& utc, std::string_view offset);

/// No position where the numbers are off the globe, or both zero as a receiver with no fix writes them.
[[nodiscard]] Captured position(double lat, double lon);

/// The first position and the first time among the accounts, though any local time goes before one known only in UTC,
/// and a later account may add the offset to the same time.
[[nodiscard]] Captured best_of(const std::vector<Captured>& accounts);

/// From EXIF, XMP and IPTC. Metadata that cannot be read gives nothing, and never fails the file.
[[nodiscard]] Captured captured_in_picture(const std::filesystem::path& file);
[[nodiscard]] Captured captured_in_xmp(const std::string& packet);
/// From the tags of QuickTime, MP4, Matroska, AVI and broadcast WAV.
[[nodiscard]] Captured captured_in_tags(const Container& container);

/// Whether a subtitle is a drone's readings and not words.
[[nodiscard]] bool is_telemetry(std::string_view cue);
[[nodiscard]] Captured captured_in_telemetry(const std::vector<Cue>& cues);

}  // namespace pinakes::decode
