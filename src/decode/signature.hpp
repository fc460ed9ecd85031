#pragma once

#include <filesystem>
#include <string>

namespace pinakes::decode {

/// What a file's first bytes say that it is.
enum class Signature {
  jpeg,
  png,
  gif,
  webp,
  heif,  ///< HEIC or AVIF.
  tiff,  ///< Most camera RAW files start as TIFF does.
  raw,
  pdf,
  foreign,  ///< An archive, an office file, a program or a database.
  unknown,
};

/// The first few thousand bytes. Throws `Fault::bad_input` for a file that is empty, unreadable or not a plain file.
[[nodiscard]] std::string head_of(const std::filesystem::path& file);
[[nodiscard]] Signature signature_of(std::string_view head);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);
[[nodiscard]] std::string lower_case(std::string text);

/// What a name's extension promises, among the things that we read.
enum class Promise { video, sound, picture, raw, pdf, text, markdown, subtitles, xmp, nothing };
[[nodiscard]] Promise promise_of(const std::filesystem::path& file);

}  // namespace pinakes::decode
