#include "decode/text_file.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/files.hpp"
#include "decode/capture/capture.hpp"
#include "decode/capture/scanner.hpp"
#include "decode/language.hpp"
#include "decode/limits.hpp"
#include "decode/recording/track.hpp"
#include "decode/signature.hpp"
#include "text/encoding.hpp"

namespace pinakes::decode {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// FFmpeg's name for the format of these subtitles, or null if they are none.
const char* subtitle_format(std::string_view text, bool named_as_subtitles) {
  if (text.starts_with("WEBVTT")) return "webvtt";
  if (text.starts_with("[Script Info]") || (named_as_subtitles && text.contains("\nDialogue:"))) return "ass";
  Scanner start{text};
  start.skip_all("0123456789:,. \t\r\n");
  const bool timed = start.rest.starts_with("-->") && text.substr(0, text.size() - start.rest.size()).contains(':');
  return timed || (named_as_subtitles && text.contains("-->")) ? "srt" : nullptr;
}

/// FFmpeg stops at a NUL without a word, and its WebVTT reader does not end a line at a lone CR.
std::string with_plain_lines(std::string_view text) {
  std::string plain;
  bool after_return = false;
  for (const char byte : text) {
    if (byte == '\0') continue;
    if (byte != '\n' || !after_return) plain += byte == '\r' ? '\n' : byte;
    after_return = byte == '\r';
  }
  return plain;
}

/// From `a.en.srt` or `a.en.forced.srt`. A word with a capital, as in `Dr.No.srt`, is part of the title.
std::optional<std::string> language_named_by(const std::filesystem::path& file) {
  for (const auto& name : {file.stem().stem(), file.stem()}) {
    const auto label = name.extension().string();
    if (label.size() < 3 || (label[1] < 'a') != (label[2] < 'a')) continue;
    if (auto code = language_code(label.substr(1))) return code;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> text_in(const std::filesystem::path& file) {
  // The start of a large binary file is enough to tell.
  const auto head = head_of(file);
  if (head.contains(std::string_view{"\0\0\0\0", 4})) return std::nullopt;
  if (std::error_code fault; std::filesystem::file_size(file, fault) > most_text_bytes && !fault) {
    if (!text::decoded(head)) return std::nullopt;
    throw Error{Fault::bad_input, "{} is over the limit of {} MiB for text; split it", file.filename().string(),
                most_text_bytes >> 20};
  }
  return text::decoded(read_file(file));
}

std::string read_text(const std::filesystem::path& file) {
  auto text = text_in(file);
  if (!text) throw Error{Fault::bad_input, "{} is corrupt: it is not text", file.filename().string()};
  return std::move(*text);
}

std::optional<Sidecar> sidecar_in(const std::string& text, const std::filesystem::path& file) {
  Scanner content{text};
  content.skip_all(blanks);
  if (content.rest.starts_with('<') && (promise_of(file) == Promise::xmp || content.rest.starts_with("<?xpacket") ||
                                        content.rest.starts_with("<x:xmpmeta"))) {
    return Sidecar{.captured = captured_in_xmp(std::string{content.rest})};
  }
  const auto* format = subtitle_format(content.rest, promise_of(file) == Promise::subtitles);
  if (format == nullptr) return std::nullopt;

  auto cues = cues_in(with_plain_lines(content.rest), format, file.filename().string());
  const auto readings = std::ranges::count_if(cues, is_telemetry, &Cue::text);
  if (readings * 2 > std::ssize(cues)) return Sidecar{.captured = captured_in_telemetry(cues)};
  if (cues.empty() && content.rest.contains("-->")) {
    throw Error{Fault::bad_input, "{} is corrupt: none of its subtitles can be read", file.filename().string()};
  }
  const auto language = language_named_by(file);
  for (auto& cue : cues) cue.language = language;
  return Sidecar{std::move(cues)};
}

Sidecar read_sidecar(const std::filesystem::path& file) {
  auto sidecar = sidecar_in(read_text(file), file);
  if (!sidecar) throw Error{Fault::bad_input, "{} holds no subtitles, telemetry or XMP", file.filename().string()};
  return std::move(*sidecar);
}

}  // namespace pinakes::decode
