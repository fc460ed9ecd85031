// reference_driver ROLE MODEL: runs a model, without its proof, on each line of JSON that it reads, and prints one for
// each. A line is {"text"}, {"file", "width", "height"} for raw RGB, or {"file"} for raw floats at 16 kHz.

#include <cstring>
#include <iostream>

#include "core/files.hpp"
#include "core/json.hpp"
#include "models/families.hpp"
#include "models/hub/choice.hpp"
#include "models/tokens/tokenizer.hpp"

namespace pinakes::models {
namespace {

using Json = boost::json::value;
using boost::json::value_from;

template <class Answer>
void serve(Answer answer) {
  for (std::string line; std::getline(std::cin, line);)
    std::cout << json_line(answer(parse_json(line, "a line"))) << '\n';
}

std::string bytes_in(const Json& input) { return read_file(input.at("file").as_string().c_str()); }

Image image_in(const Json& input) {
  return {{member_or(input, "width", 0), member_or(input, "height", 0)}, {std::from_range, bytes_in(input)}};
}

Json seen(const PictureModel& model, const Json& input) {
  if (input.as_object().contains("text")) return {{"vector", value_from(model.imagine(input.at("text").as_string()))}};
  const auto sight = model.see(image_in(input));
  boost::json::object labels;
  for (const auto& label : sight.labels) labels[label.name] = label.confidence;
  return {{"vector", value_from(sight.vector)}, {"labels", labels}};
}

Json detected(const ObjectModel& model, const Json& input) {
  boost::json::array objects;
  for (const auto& [label, box] : model.detect(image_in(input))) {
    objects.push_back({{"name", label.name}, {"confidence", label.confidence}, {"box", value_from(box)}});
  }
  return objects;
}

Json heard(const SpeechModel& model, const Json& input) {
  const auto bytes = bytes_in(input);
  std::vector<float> samples(bytes.size() / sizeof(float));
  std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
  const TimeSpan whole{0, static_cast<double>(samples.size()) / sample_rate};
  boost::json::array words;
  for (const auto& word : model.transcribe({std::move(samples), {whole}}).get()) {
    words.push_back({{"text", word.text}, {"language", word.language}, {"start", word.at.start}, {"end", word.at.end}});
  }
  return words;
}

void run(std::string_view role, const Source& source) {
  if (role == "tokens") {
    serve([tokenizer = load_tokenizer(source)](const Json& input) {
      return value_from(tokenizer->encode(input.at("text").as_string(), 64));
    });
  } else if (role == "text") {
    serve([model = load_text(source, Proof::skipped)](const Json& input) {
      return value_from(model->embed(input.at("text").as_string(), Purpose::query));
    });
  } else if (role == "picture") {
    serve([model = load_picture(source, Proof::skipped)](const Json& input) { return seen(*model, input); });
  } else if (role == "objects") {
    serve([model = load_objects(source, Proof::skipped)](const Json& input) { return detected(*model, input); });
  } else {
    Pool pool{1};
    serve([model = load_speech(source, pool, Proof::skipped)](const Json& input) { return heard(*model, input); });
  }
}

}  // namespace
}  // namespace pinakes::models

int main(int count, char** arguments) try {
  using namespace pinakes::models;
  if (count != 3) throw std::invalid_argument{"usage: reference_driver ROLE MODEL"};
  const auto hub = Hub::from_environment({});
  run(arguments[1], *sources_of(pin_of(arguments[2], hub), hub).at(0));
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
