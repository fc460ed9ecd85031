#include "decode/probe.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "decode/capture/capture.hpp"
#include "decode/capture/scanner.hpp"
#include "decode/pdf.hpp"
#include "decode/picture.hpp"
#include "decode/recording/frame.hpp"
#include "decode/recording/track.hpp"
#include "decode/signature.hpp"
#include "decode/text_file.hpp"

namespace pinakes::decode {
namespace {

/// The first subtitles of a drone's video, if they are its readings.
std::vector<Cue> embedded_telemetry(Container& container) {
  if (container.subtitles().size() != 1) return {};
  constexpr Seconds searched = 3;
  auto& stream = *container.subtitles().front();
  const auto track = cue_track(stream, container.origin(), 0);
  std::vector<Cue> cues;
  while (auto packet = container.reached() < searched ? container.read() : nullptr) {
    if (packet->stream_index == stream.index) track->give(std::move(packet));
    while (auto piece = track->take()) cues.push_back(std::get<Cue>(std::move(*piece)));
  }
  std::erase_if(cues, [](const Cue& cue) { return !is_telemetry(cue.text); });
  return cues;
}

Seconds length_of(Container& container) {
  if (const auto stated = container.stated_length()) return *stated;
  while (container.read()) {
  }
  return container.reached();
}

std::optional<Probe> probe_recording(const std::filesystem::path& file) {
  auto container = Container::open(file);
  if (!container) return std::nullopt;
  const auto telemetry = embedded_telemetry(*container);
  Probe found{.kind = container->video() != nullptr ? Kind::video : Kind::audio,
              .format = Format::recording,
              .media = {.duration = length_of(*container)},
              .captured = best_of({captured_in_tags(*container), captured_in_telemetry(telemetry)}),
              .has_sound = container->sound() != nullptr,
              .has_subtitles = !container->subtitles().empty() && telemetry.empty()};
  if (container->video() != nullptr) {
    const Size size = shown_size(*container->video(), nullptr);
    found.media.width = size.width;
    found.media.height = size.height;
  }
  return found;
}

Probe probe_picture(const std::filesystem::path& file) {
  const Size size = picture_size(file);
  return {Kind::picture, Format::picture, {.width = size.width, .height = size.height}, captured_in_picture(file)};
}

Probe probe_pdf(const std::filesystem::path& file) {
  return {Kind::document, Format::pdf, {.pages = Pdf{file}.pages()}};
}

/// Web pages, drawings and playlists are text too, but not text to read as it stands.
bool is_markup(std::string_view text) {
  Scanner content{text};
  content.skip_all(" \t\r\n");
  const auto start = lower_case(std::string{content.rest.substr(0, 16)});
  constexpr auto openings =
      std::to_array<std::string_view>({"<?xml", "<!doctype", "<html", "<svg", "{\\rtf", "%!ps", "#extm3u", "ffconcat"});
  return std::ranges::any_of(openings, [&](std::string_view opening) { return start.starts_with(opening); });
}

std::optional<Probe> probe_text(const std::string& text, const std::filesystem::path& file) {
  if (const auto sidecar = sidecar_in(text, file)) {
    if (sidecar->cues.empty()) return Probe{Kind::document, Format::telemetry, {}, sidecar->captured};
    const auto last = std::ranges::max_element(sidecar->cues, {}, [](const Cue& cue) { return cue.at.end; });
    return Probe{Kind::document, Format::subtitles, {.duration = last->at.end}};
  }
  const auto promise = promise_of(file);
  if (promise == Promise::markdown) return Probe{Kind::document, Format::markdown};
  // TypeScript shares these with broadcast video.
  const bool no_promise = promise == Promise::nothing || extension_of(file) == ".ts" || extension_of(file) == ".mts";
  if (no_promise && is_markup(text)) return std::nullopt;
  if (no_promise || promise == Promise::text) return Probe{Kind::document, Format::text};
  throw Error{Fault::bad_input,
              "{} is corrupt or misnamed: it holds plain text, not {} data; to add it as text, rename it",
              file.filename().string(), extension_of(file)};
}

/// Recordings have too many formats for a table of signatures, and text has none.
std::optional<Probe> probe_unmarked(const std::filesystem::path& file, std::string_view head) {
  std::exception_ptr broken;
  try {
    if (auto recording = probe_recording(file)) return recording;
  } catch (const Error&) {
    // A text may open with words that FFmpeg takes for a header, as "The free" is for QuickTime.
    broken = std::current_exception();
  }
  // Readers allow anything before a PDF's header, and some web servers put something there.
  if (promise_of(file) == Promise::pdf && head.contains("%PDF-")) return probe_pdf(file);
  if (const auto text = text_in(file)) return probe_text(*text, file);
  if (broken) std::rethrow_exception(broken);
  if (promise_of(file) == Promise::nothing) return std::nullopt;
  throw Error{Fault::bad_input, "{} is corrupt: its content is not {} data, nor of any other type that can be read",
              file.filename().string(), extension_of(file)};
}

}  // namespace

std::optional<Probe> probe(const std::filesystem::path& file) {
  const auto head = head_of(file);
  switch (signature_of(head)) {
    case Signature::foreign:
      return std::nullopt;
    case Signature::pdf:
      return probe_pdf(file);
    case Signature::unknown:
      return probe_unmarked(file, head);
    default:
      return probe_picture(file);
  }
}

}  // namespace pinakes::decode
