#include <cmath>

#include "decode/capture/capture.hpp"
#include "decode/capture/scanner.hpp"
#include "decode/recording/container.hpp"

namespace pinakes::decode {
namespace {

/// One signed coordinate of ISO 6709. Two more digits than the degrees need are minutes, and four add seconds.
std::optional<double> scan_coordinate(Scanner& text, std::size_t degree_digits) {
  const char sign = text.one_of("+-");
  const auto digits = std::min(text.rest.find_first_not_of("0123456789"), text.rest.size());
  auto value = text.number();
  if (!value) return std::nullopt;
  double fraction = 0;
  for (auto left = digits; left >= degree_digits + 2; left -= 2) {
    fraction = (fraction + std::fmod(*value, 100)) / 60;
    value = std::floor(*value / 100);
  }
  return (*value + fraction) * (sign == '-' ? -1 : 1);
}

Captured iso_6709(const std::string& written) {
  Scanner text{written};
  const auto lat = scan_coordinate(text, 2);
  const auto lon = scan_coordinate(text, 3);
  return lat && lon ? position(*lat, *lon) : Captured{};
}

}  // namespace

Captured captured_in_tags(const Container& container) {
  const auto tag = [&](const char* name) { return av::tag(container.format().metadata, name); };
  // With no time of day, `date` is when a song or a film came out. Shops add an hour in UTC.
  const auto dated =
      tag("date").contains(':') && !tag("date").ends_with('Z') ? capture_time(tag("date")) : std::nullopt;
  // A broadcast WAV has the day in one tag and the local time in the other.
  const auto clock = tag("creation_time");
  const bool clock_alone = clock.size() == std::string_view{"18:20:11"}.size();
  auto created = capture_time(clock_alone ? tag("date") + ' ' + clock : clock);
  if (created) created = in_zone(*created, tag("com.samsung.android.utc_offset"));

  return best_of({
      iso_6709(tag("com.apple.quicktime.location.ISO6709")),
      iso_6709(tag("location")),
      {capture_time(tag("com.apple.quicktime.creationdate"))},
      {dated},
      captured_in_xmp(tag("xmp")),
      {created},
  });
}

}  // namespace pinakes::decode
