#include "core/json.hpp"

#include <array>
#include <cmath>

#include "core/error.hpp"
#include "core/files.hpp"

namespace pinakes {
namespace {

// Boost.JSON would write 4.2 as 4.2E0.
void write(const boost::json::value& json, std::string& line) {
  const auto close = [&](char bracket) {
    if (line.back() == ',') line.pop_back();
    line += bracket;
  };
  if (const auto* object = json.if_object()) {
    line += '{';
    for (const auto& [key, member] : *object) {
      if (member.is_null()) continue;
      line += boost::json::serialize(key) + ':';
      write(member, line);
      line += ',';
    }
    close('}');
  } else if (const auto* array = json.if_array()) {
    line += '[';
    for (const auto& element : *array) {
      write(element, line);
      line += ',';
    }
    close(']');
  } else if (const auto* number = json.if_double()) {
    line += std::isfinite(*number) ? std::format("{:.12g}", *number) : "null";
  } else {
    line += boost::json::serialize(json);
  }
}

}  // namespace

void tag_invoke(boost::json::value_from_tag, boost::json::value& json, const Box& box) {
  json = {box.x, box.y, box.width, box.height};
}

Box tag_invoke(boost::json::value_to_tag<Box>, const boost::json::value& json) {
  const auto [x, y, width, height] = boost::json::value_to<std::array<int, 4>>(json);
  return {x, y, width, height};
}

std::string json_line(const boost::json::value& json) {
  std::string line;
  write(json, line);
  return line;
}

boost::json::value parse_json(std::string_view text, std::string_view source) {
  boost::system::error_code fault;
  boost::json::parse_options options;
  options.numbers = boost::json::number_precision::precise;
  auto json = boost::json::parse(text, fault, {}, options);
  if (fault) throw Error{Fault::bad_input, "{} is not valid JSON: {}", source, fault.message()};
  return json;
}

boost::json::value read_json(const std::filesystem::path& file) {
  return parse_json(MappedFile{file}.bytes(), file.string());
}

}  // namespace pinakes
