#include <algorithm>
#include <array>
#include <cmath>

#include "decode/capture/capture.hpp"
#include "decode/capture/scanner.hpp"
#include "decode/signature.hpp"

namespace pinakes::decode {
namespace {

/// What follows a word that stands alone, past spaces and one of the given marks.
std::optional<Scanner> after(std::string_view cue, std::string_view word, std::string_view marks) {
  for (auto at = cue.find(word); at != std::string_view::npos; at = cue.find(word, at + 1)) {
    if (at > 0 && cue[at - 1] >= 'a' && cue[at - 1] <= 'z') continue;
    Scanner text{cue.substr(at + word.size())};
    text.skip_all(" ");
    if (!marks.empty() && text.one_of(marks) == '\0') continue;
    text.skip_all(" ");
    return text;
  }
  return std::nullopt;
}

std::optional<double> named_number(std::string_view cue, std::string_view name) {
  auto text = after(cue, name, ":");
  return text ? text->number() : std::nullopt;
}

/// `GPS(8.2090, 47.4692, 18)`: longitude, latitude and the count of satellites. The models that end with a height in
/// metres instead, as `0.0M`, put the latitude first.
Captured bracketed_position(std::string_view cue, std::string_view name) {
  auto text = after(cue, name, "(");
  if (!text) return {};
  std::array<std::optional<double>, 3> numbers;
  for (auto& number : numbers) {
    text->skip_all(", ");
    number = text->number();
  }
  const auto [first, second, third] = numbers;
  if (!first || !second) return {};
  const bool latitude_first =
      std::abs(*second) > 90 || (name == "gps" && text->rest.starts_with('m') && std::abs(*first) <= 90);
  return latitude_first ? position(*first, *second) : position(*second, *first);
}

Captured named_position(std::string_view cue) {
  const auto lat = named_number(cue, "latitude");
  const auto lon = named_number(cue, "longitude").or_else([&] { return named_number(cue, "longtitude"); });
  return lat && lon ? position(*lat, *lon) : Captured{};
}

/// The drone's clock shows local time, and never says the zone.
Captured clock_in(std::string_view cue) {
  for (auto at = cue.find("20"); at != std::string_view::npos; at = cue.find("20", at + 1)) {
    const auto rest = cue.substr(at);
    const bool dated = rest.size() > 4 && std::string_view{"-./"}.contains(rest[4]);
    if (const auto time = dated ? capture_time(rest) : std::nullopt; time && time->contains('T')) return {time};
  }
  return {};
}

}  // namespace

bool is_telemetry(std::string_view cue) {
  constexpr auto readings = std::to_array<std::string_view>(
      {"gps",      "home",   "rtk",      "latitude", "longitude", "longtitude", "barometer", "iso",
       "shutter",  "ss",     "fnum",     "ev",       "tv",        "ir",         "h.s",       "v.s",
       "framecnt", "srtcnt", "difftime", "bitrate",  "delay",     "signal"});
  const auto text = lower_case(std::string{cue});
  // People speak of one reading, or two. A drone lists more, each with its number.
  return std::ranges::count_if(readings,
                               [&](std::string_view name) {
                                 auto value = after(text, name, "");
                                 if (value) value->skip_all(":( ");
                                 return value && value->number();
                               }) >= 3 ||
         bracketed_position(text, "gps").lat;
}

Captured captured_in_telemetry(const std::vector<Cue>& cues) {
  Captured found;
  Captured home;
  // The receiver may find its satellites some way into the flight.
  for (const auto& cue : cues) {
    const auto text = lower_case(cue.text);
    found = best_of({found, named_position(text), bracketed_position(text, "gps"), bracketed_position(text, "rtk"),
                     clock_in(text)});
    home = best_of({home, bracketed_position(text, "home")});
    if (found.lat && found.time) break;
  }
  return best_of({found, home});
}

}  // namespace pinakes::decode
