#pragma once

// JSON for every described type. It is slow to compile, so include it from source files only.

#include <boost/json.hpp>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/place.hpp"

namespace pinakes {

void tag_invoke(boost::json::value_from_tag, boost::json::value& json, const Box& box);
Box tag_invoke(boost::json::value_to_tag<Box>, const boost::json::value& json);

/// One line of JSON. Null members are left out, and numbers are written as people write them.
[[nodiscard]] std::string json_line(const boost::json::value& json);

/// Throws `Fault::bad_input`, naming `source`, unless the text is JSON.
[[nodiscard]] boost::json::value parse_json(std::string_view text, std::string_view source);
[[nodiscard]] boost::json::value read_json(const std::filesystem::path& file);

template <class T>
[[nodiscard]] std::string to_json(const T& value) {
  return json_line(boost::json::value_from(value));
}

template <class T>
[[nodiscard]] T from_json(std::string_view text) {
  return boost::json::value_to<T>(parse_json(text, "stored data"));
}

/// A member of a JSON object, or `otherwise` where it is missing or null.
template <class T>
[[nodiscard]] T member_or(const boost::json::value& object, std::string_view key, T otherwise) {
  const auto* member = object.as_object().if_contains(key);
  return member != nullptr && !member->is_null() ? boost::json::value_to<T>(*member) : std::move(otherwise);
}

}  // namespace pinakes
