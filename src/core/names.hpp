#pragma once

#include <boost/describe/enum_from_string.hpp>
#include <boost/describe/enum_to_string.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/mp11/algorithm.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pinakes {

/// The name of a described enumerator, as it stands in JSON, SQL and on the command line.
template <class Enum>
[[nodiscard]] std::string name_of(Enum value) {
  return boost::describe::enum_to_string(value, "");
}

template <class Enum>
[[nodiscard]] std::optional<Enum> named(std::string_view name) {
  Enum value{};
  return boost::describe::enum_from_string(name, value) ? std::optional{value} : std::nullopt;
}

template <class Enum>
[[nodiscard]] std::vector<Enum> every() {
  std::vector<Enum> values;
  boost::mp11::mp_for_each<boost::describe::describe_enumerators<Enum>>(
      [&](auto each) { values.push_back(each.value); });
  return values;
}

}  // namespace pinakes
