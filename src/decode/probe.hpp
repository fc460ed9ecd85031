#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/facts.hpp"

namespace pinakes::decode {

/// Which reader opens a file.
BOOST_DEFINE_ENUM_CLASS(Format, recording, picture, pdf, text, markdown, subtitles, telemetry)

/// What a quick look at a file's content shows.
struct Probe {
  Kind kind{};
  Format format{};
  Media media;
  Captured captured;
  bool has_sound = false;
  bool has_subtitles = false;  ///< As text, inside the file.
};
BOOST_DESCRIBE_STRUCT(Probe, (), (kind, format, media, captured, has_sound, has_subtitles))

/// Nothing for an intact file of a type that we do not catalogue, such as a program or a database. Throws
/// `Fault::bad_input`, with the cause, for one that is empty, unreadable or corrupt.
[[nodiscard]] std::optional<Probe> probe(const std::filesystem::path& file);

/// For each of one folder's files, the index of the file that it is a sidecar of (`a.zh.srt`, `a.SRT` or `a.mp4.xmp`
/// beside `a.mp4`), judged by names alone. A sidecar with no main file gets none.
[[nodiscard]] std::vector<std::optional<std::size_t>> main_files(const std::vector<std::filesystem::path>& files);

/// What a file says of its capture, completed from its XMP and telemetry sidecars.
[[nodiscard]] Captured with_sidecars(Captured own, const std::vector<std::filesystem::path>& sidecars);

}  // namespace pinakes::decode
