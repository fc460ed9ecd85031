#include "library/typed.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <vector>

#include "core/error.hpp"
#include "core/printable.hpp"
#include "decode/language.hpp"
#include "text/script.hpp"

namespace pinakes::library {
namespace {

// Empty unless the text is numbers with a date's separators between them.
std::vector<unsigned> numbers_in(std::string_view text) {
  std::vector<unsigned> numbers;
  while (!text.empty()) {
    const auto [end, fault] = std::from_chars(text.begin(), text.end(), numbers.emplace_back());
    if (fault != std::errc{} || numbers.back() > 9999) return {};
    text = {end, text.end()};
    for (const std::string_view separator : {"-", "/", ".", "年", "月", "日"}) {
      if (text.starts_with(separator)) text.remove_prefix(separator.size());
    }
  }
  return numbers;
}

std::string day_in(const std::string& typed, bool last) {
  using namespace std::chrono;
  const auto numbers = numbers_in(text::folded(valid_utf8(typed)));
  if (!numbers.empty() && numbers.size() <= 3 && numbers[0] >= 1000) {
    const unsigned month_number = numbers.size() > 1 ? numbers[1] : last ? 12 : 1;
    const auto whole_month = year{static_cast<int>(numbers[0])} / month{std::min(month_number, 13U)};
    const unsigned days = whole_month.ok() ? unsigned{(whole_month / std::chrono::last).day()} : 0;
    const unsigned day_number = numbers.size() > 2 ? numbers[2] : last ? days : 1;
    if (day_number >= 1 && day_number <= days) {
      return std::format("{}-{:02}-{:02}", numbers[0], month_number, day_number);
    }
  }
  throw Error{Fault::usage, "'{}' is not a date; write a year, a month or a day, as in 2024, 2024-05 or 2024-05-01",
              typed};
}

}  // namespace

std::string collection_name(const std::string& typed) {
  if (typed.empty() || printable(typed) != typed) throw Error{Fault::usage, "'{}' cannot name a collection", typed};
  return typed;
}

std::string language_code(const std::string& typed) {
  auto code = text::folded(valid_utf8(typed.substr(0, typed.find_first_of("-_"))));
  // Cantonese and Hawaiian have no two-letter code, and Whisper has its own for Javanese.
  if (code == "auto" || code == "yue" || code == "haw" || code == "jw") return code;
  if (auto known = decode::language_code(code)) return *std::move(known);
  throw Error{Fault::usage, "'{}' is not a language's code; write zh, en or the like, or auto", typed};
}

std::string first_day(const std::string& typed) { return day_in(typed, false); }

std::string last_day(const std::string& typed) { return day_in(typed, true); }

}  // namespace pinakes::library
