#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pinakes::models {

using Shape = std::vector<std::int64_t>;

enum class Element { f32, f16, i8, u8, i32, i64 };

/// A tensor that the caller lends to one run.
struct Input {
  Input(const char* name, Element element, const void* data, Shape shape)
      : name{name}, element{element}, data{data}, shape{std::move(shape)} {}
  Input(const char* name, std::span<const float> values, Shape shape)
      : Input{name, Element::f32, values.data(), std::move(shape)} {}
  Input(const char* name, std::span<const std::int32_t> values, Shape shape)
      : Input{name, Element::i32, values.data(), std::move(shape)} {}

  const char* name;
  Element element;
  const void* data;
  Shape shape;
};

/// A result of floats. `values` lasts as long as any copy of this does.
struct Output {
  Shape shape;
  std::span<const float> values;
  std::shared_ptr<const void> owner;
};

/// A graph that ONNX Runtime has made ready. A run uses only the caller's thread, and many may go on at once.
class Session {
 public:
  struct State;
  explicit Session(std::shared_ptr<State> state) : state_{std::move(state)} {}

  /// These throw `Fault::bad_input` for what is not a usable ONNX model.
  [[nodiscard]] static Session from_file(const std::filesystem::path& onnx);
  [[nodiscard]] static Session from_bytes(std::string_view onnx);

  /// Every output of the graph, in the graph's order.
  [[nodiscard]] std::vector<Output> run(const std::vector<Input>& inputs) const;

  [[nodiscard]] std::vector<std::string> input_names() const;
  /// One of the notes that the makers left in the file.
  [[nodiscard]] std::optional<std::string> metadata(const char* key) const;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace pinakes::models
