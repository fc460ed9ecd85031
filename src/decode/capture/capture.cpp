#include "decode/capture/capture.hpp"

#include <chrono>
#include <cmath>
#include <format>

#include "decode/capture/scanner.hpp"

namespace pinakes::decode {
namespace {

using std::chrono::hours;
using std::chrono::minutes;
using std::chrono::sys_days;
using std::chrono::sys_seconds;

constexpr std::size_t wall_clock_length = std::string_view{"2024-05-01T18:20:11"}.size();

std::optional<sys_days> scan_date(Scanner& text) {
  text.skip_all(" ");
  const auto year = text.digits(4, 4);
  text.one_of("-:./");
  const auto month = text.digits(1, 2);
  text.one_of("-:./");
  const auto day = text.digits(1, 2);
  constexpr int first_photograph = 1826;
  if (!year || !month || !day || *year < first_photograph) return std::nullopt;
  const auto date = std::chrono::year{*year} / *month / *day;
  return date.ok() ? std::optional{sys_days{date}} : std::nullopt;
}

std::optional<std::chrono::seconds> scan_clock(Scanner& text) {
  text.skip_all("T ");
  const auto hour = text.digits(1, 2);
  text.one_of(":");
  const auto minute = text.digits(2, 2);
  text.one_of(":");
  const int second = text.digits(2, 2).value_or(0);
  if (text.one_of(".,") != '\0') text.skip_all("0123456789");
  if (!hour || !minute || *hour > 23 || *minute > 59 || second > 59) return std::nullopt;
  return hours{*hour} + minutes{*minute} + std::chrono::seconds{second};
}

std::optional<minutes> scan_offset(Scanner& text) {
  text.skip_all(" ");
  const char sign = text.one_of("+-");
  const auto hour = text.digits(1, 2);
  text.one_of(":");
  const int minute = text.digits(2, 2).value_or(0);
  if (sign == '\0' || !hour || *hour > 14 || minute > 59) return std::nullopt;
  return (hours{*hour} + minutes{minute}) * (sign == '-' ? -1 : 1);
}

std::string written_out(sys_seconds time, std::optional<minutes> offset) {
  auto text = std::format("{:%FT%T}", time);
  if (offset) text += std::format("{}{:%R}", *offset < minutes{0} ? '-' : '+', abs(*offset));
  return text;
}

}  // namespace

std::optional<std::string> capture_time(std::string_view written) {
  using namespace std::chrono_literals;
  Scanner text{written};
  const auto date = scan_date(text);
  // Unset clocks count from these days, and a zone's offset may be added to their zero.
  for (const sys_days zero : {sys_days{1904y / 1 / 1}, sys_days{1970y / 1 / 1}}) {
    if (date == zero || date == zero - std::chrono::days{1}) return std::nullopt;
  }
  if (!date) return std::nullopt;
  const auto clock = scan_clock(text);
  if (!clock) return std::format("{:%F}", *date);
  if (text.one_of("Z") != '\0') return written_out(*date + *clock, std::nullopt) + 'Z';
  return written_out(*date + *clock, scan_offset(text));
}

std::string in_zone(const std::string& utc, std::string_view offset) {
  Scanner time{utc};
  Scanner zone{offset};
  const auto date = scan_date(time);
  const auto clock = scan_clock(time);
  const auto ahead = scan_offset(zone);
  return date && clock && ahead && time.rest == "Z" ? written_out(*date + *clock + *ahead, ahead) : utc;
}

Captured position(double lat, double lon) {
  if (std::abs(lat) <= 90 && std::abs(lon) <= 180 && (lat != 0 || lon != 0)) {
    const auto rounded = [](double degrees) { return std::round(degrees * 1e7) / 1e7; };
    return {.lat = rounded(lat), .lon = rounded(lon)};
  }
  return {};
}

Captured best_of(const std::vector<Captured>& accounts) {
  const auto improves = [](const std::string& time, const std::string& known) {
    if (time.ends_with('Z')) return false;
    return known.ends_with('Z') ? time.size() >= wall_clock_length : time.starts_with(known);
  };
  Captured best;
  for (const auto& [time, lat, lon] : accounts) {
    if (time && (!best.time || improves(*time, *best.time))) best.time = time;
    if (!best.lat) std::tie(best.lat, best.lon) = std::tie(lat, lon);
  }
  return best;
}

}  // namespace pinakes::decode
