#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "models/runtime/safetensors.hpp"
#include "models/runtime/session.hpp"

namespace pinakes::models {

/// A tensor in a graph, by its name.
using Value = std::string;

struct Attribute {
  const char* name;
  std::variant<std::int64_t, float, Shape> value;
};

/// One input of a kernel, in one run.
struct Operand {
  Shape shape;
  const void* data = nullptr;

  [[nodiscard]] const float* floats() const { return static_cast<const float*>(data); }
  /// The length of the last dimension, and the product of the others.
  [[nodiscard]] std::size_t columns() const;
  [[nodiscard]] std::size_t rows() const;
};

/// A node that runs our own code. It calls `allocate` once, for its output of floats, aligned to 64 bytes.
using Kernel =
    std::function<void(std::span<const Operand> inputs, const std::function<float*(const Shape&)>& allocate)>;

/// An ONNX graph while it is being built.
class Graph {
 public:
  Graph();
  ~Graph();

  /// It may have any size in each of its `rank` dimensions.
  Value input(const char* name, int rank, Element element = Element::f32);
  /// Of F32. Its bytes are not copied.
  Value constant(const StoredTensor& tensor);
  Value number(float value);
  Value integers(const Shape& values);
  /// An operator of ONNX opset 21.
  Value op(const char* type, const std::vector<Value>& inputs, const std::vector<Attribute>& attributes = {});
  Value kernel(const std::vector<Value>& inputs, Kernel kernel);

  /// The outputs are matrices. The session keeps `weights` alive, for the constants and kernels that point into them.
  [[nodiscard]] Session finish(const std::vector<Value>& outputs, std::shared_ptr<const void> weights);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pinakes::models
