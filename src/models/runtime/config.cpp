#include "models/runtime/config.hpp"

#include <charconv>

#include "core/error.hpp"
#include "core/json.hpp"

namespace pinakes::models {
namespace {

void place(std::vector<std::string>& list, int number, std::string_view text) {
  constexpr int most = 10'000'000;
  if (number < 0 || number > most) throw Error{Fault::bad_input, "a model gives '{}' the number {}", text, number};
  if (number >= std::ssize(list)) list.resize(number + 1);
  list[number] = text;
}

}  // namespace

struct Config::State {
  std::string name;
  boost::json::value json;

  [[nodiscard]] const boost::json::value* find(const std::string& key) const {
    boost::system::error_code missing;
    const auto* value = json.find_pointer(key.empty() ? "" : "/" + key, missing);
    return value == nullptr || value->is_null() ? nullptr : value;
  }

  template <class T>
  [[nodiscard]] T as(const boost::json::value& value, const std::string& key) const {
    auto result = try_value_to<T>(value);
    if (!result) throw Error{Fault::bad_input, "{} has a value of the wrong type for {}", name, key};
    return *std::move(result);
  }

  [[nodiscard]] const boost::json::object& object(const std::string& key) const {
    static const boost::json::object empty;
    const auto* value = find(key);
    return value != nullptr && value->is_object() ? value->get_object() : empty;
  }
};

Config::Config(const Source& source, std::string_view file) {
  const auto path = source.find(file);
  state_ = std::make_shared<State>(std::format("{} of {}", file, source.name()), path ? read_json(*path) : nullptr);
}

bool Config::has(const std::string& key) const { return state_->find(key) != nullptr; }

template <class T>
T Config::get(const std::string& key, T otherwise) const {
  const auto* value = state_->find(key);
  return value != nullptr ? state_->as<T>(*value, key) : std::move(otherwise);
}

template bool Config::get(const std::string&, bool) const;
template int Config::get(const std::string&, int) const;
template float Config::get(const std::string&, float) const;
template std::string Config::get(const std::string&, std::string) const;
template std::vector<int> Config::get(const std::string&, std::vector<int>) const;
template std::vector<float> Config::get(const std::string&, std::vector<float>) const;
template std::vector<std::vector<int>> Config::get(const std::string&, std::vector<std::vector<int>>) const;

std::vector<std::string> Config::names_by_number(const std::string& key) const {
  std::vector<std::string> names;
  for (const auto& [digits, name] : state_->object(key)) {
    int number = -1;
    std::from_chars(digits.begin(), digits.end(), number);
    place(names, number, state_->as<std::string>(name, key));
  }
  return names;
}

std::vector<std::string> Config::keys_by_number(const std::string& key) const {
  std::vector<std::string> keys;
  for (const auto& [name, number] : state_->object(key)) place(keys, state_->as<int>(number, key), name);
  return keys;
}

Transformer::Style Config::bert_style(const std::string& section, const char* activation, float epsilon) const {
  return {.width = get(section + "hidden_size", 768),
          .heads = get(section + "num_attention_heads", 12),
          .activation = activation_named(get<std::string>(section + "hidden_act", activation)),
          .epsilon = get(section + "layer_norm_eps", epsilon)};
}

void wrong_family(const Source& source, std::string_view wanted) {
  throw Error{Fault::bad_input, "the model {} is of the type '{}', and this role needs {}", source.name(),
              Config{source, "config.json"}.get<std::string>("model_type", "unknown"), wanted};
}

}  // namespace pinakes::models
