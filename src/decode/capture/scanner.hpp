#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace pinakes::decode {

/// Takes the fields of a date or a position off the front of a text.
struct Scanner {
  std::string_view rest;

  /// One character out of those given; zero if another comes next.
  char one_of(std::string_view characters) {
    if (rest.empty() || !characters.contains(rest.front())) return '\0';
    const char found = rest.front();
    rest.remove_prefix(1);
    return found;
  }

  void skip_all(std::string_view characters) {
    while (one_of(characters) != '\0') {
    }
  }

  std::optional<int> digits(int fewest, int most) {
    int value = 0;
    int count = 0;
    for (; count < most && !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; ++count) {
      value = value * 10 + (rest.front() - '0');
      rest.remove_prefix(1);
    }
    return count >= fewest ? std::optional{value} : std::nullopt;
  }

  std::optional<double> number() {
    one_of("+");
    double value = 0;
    const auto [end, fault] = std::from_chars(rest.begin(), rest.end(), value, std::chars_format::fixed);
    if (fault != std::errc{}) return std::nullopt;
    rest = {end, rest.end()};
    return value;
  }
};

}  // namespace pinakes::decode
