// Times the eight-bit product beside ONNX Runtime's own, on one core, at sizes that the default models use.

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <chrono>
#include <print>
#include <random>

#include "models/kernels/product.hpp"
#include "models/runtime/onnx.hpp"

namespace pinakes::models {
namespace {

struct Layer {
  const char* name;
  std::int64_t rows, inputs, outputs;
};

std::vector<float> noise(std::int64_t count) {
  std::mt19937 random{1};
  std::vector<float> values(count);
  std::ranges::generate(values, [&] { return std::normal_distribution<float>{}(random); });
  return values;
}

/// Billions of multiply-adds a second, in the best of some runs.
double rate(const Layer& layer, const std::function<void()>& work) {
  std::chrono::duration<double, std::nano> best{1e18};
  for (int i = 0; i < 30; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return static_cast<double>(layer.rows * layer.inputs * layer.outputs) / best.count();
}

Ort::ValueInfo matrix(const char* name, const Shape& shape) {
  const Ort::TensorTypeAndShapeInfo layout{ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, shape};
  return Ort::ValueInfo{name, Ort::TypeInfo::CreateTensorInfo(layout.GetConst()).GetConst()};
}

/// One operator, whose constants are called by the names given.
double rate_of_runtime(const Layer& layer, const char* domain, const char* type, const std::vector<Input>& constants) {
  Ort::Graph graph;
  std::vector<Ort::ValueInfo> inputs;
  std::vector<Ort::ValueInfo> outputs;
  inputs.push_back(matrix("x", {layer.rows, layer.inputs}));
  outputs.push_back(matrix("y", {layer.rows, layer.outputs}));
  graph.SetInputs(inputs);
  graph.SetOutputs(outputs);
  std::vector<std::string> operands{"x"};
  for (const auto& constant : constants) {
    auto tensor = borrowed(constant.element, constant.data, constant.shape);
    graph.AddInitializer(operands.emplace_back(constant.name), tensor, true);
  }
  Ort::Node node{type, domain, "product", operands, {"y"}};
  graph.AddNode(node);
  Ort::Model model{{{"", 21}, {"com.microsoft", 1}}};
  model.AddGraph(graph);
  auto options = session_options();
  options.EnableCpuMemArena();
  const Session session{std::make_shared<Session::State>(nullptr, Ort::Session{runtime(), model, options})};
  const auto x = noise(layer.rows * layer.inputs);
  return rate(layer, [&] { std::ignore = session.run({{"x", x, {layer.rows, layer.inputs}}}); });
}

double rate_of_ours(const Layer& layer, const std::vector<float>& weights) {
  const std::size_t inputs = layer.inputs;
  const std::size_t outputs = layer.outputs;
  const auto panels = hwy::AllocateAligned<std::byte>(kernels::packed_bytes(outputs, inputs));
  const auto x = noise(layer.rows * layer.inputs);
  const auto y = hwy::AllocateAligned<float>(layer.rows * outputs);
  const kernels::Product product{.input = x.data(),
                                 .input_step = inputs,
                                 .width = static_cast<std::size_t>(layer.rows),
                                 .weights = kernels::pack({weights.data(), outputs, inputs, inputs}, panels.get()),
                                 .output = y.get(),
                                 .output_step = outputs};
  return rate(layer, [&] { kernels::multiply(product); });
}

void compare(const Layer& layer) {
  const auto weights = noise(layer.inputs * layer.outputs);
  std::vector<std::int8_t> bytes(weights.size());
  std::ranges::transform(weights, bytes.begin(), [](float weight) { return static_cast<std::int8_t>(16 * weight); });
  const std::vector<float> scales(layer.outputs, 1 / 16.0F);
  const Shape shape{layer.inputs, layer.outputs};
  std::println("{:24}{:8.0f}{:24.0f}{:8.0f}", layer.name, rate_of_runtime(layer, "", "MatMul", {{"w", weights, shape}}),
               rate_of_runtime(layer, "com.microsoft", "DynamicQuantizeMatMul",
                               {{"w", Element::i8, bytes.data(), shape}, {"scales", scales, {layer.outputs}}}),
               rate_of_ours(layer, weights));
}

}  // namespace
}  // namespace pinakes::models

int main() try {
  using namespace pinakes::models;
  std::ignore = runtime();
  std::println("{:24}{:>8}{:>24}{:>8}", "10^9 multiply-adds/s", "MatMul", "DynamicQuantizeMatMul", "Ours");
  for (const auto& layer :
       {Layer{"ViT feed-forward", 197, 768, 3072}, Layer{"Whisper encoder", 1500, 768, 768},
        Layer{"ResNet stage 3", 1200, 1024, 256}, Layer{"Whisper logits, 8 rows", 8, 768, 51'865}}) {
    compare(layer);
  }
} catch (const std::exception& fault) {
  std::fputs(fault.what(), stderr);
  return 1;
}
