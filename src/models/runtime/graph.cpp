#include "models/runtime/graph.hpp"

#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "models/runtime/onnx.hpp"

namespace pinakes::models {
namespace {

constexpr auto own_domain = "pinakes";
// As protocol buffers: IR version 10, a graph named "g", and opset 21.
constexpr std::string_view empty_model = "\x08\x0a\x3a\x03\x12\x01g\x42\x02\x10\x15";
// ONNX Runtime refuses to borrow a constant smaller than this.
constexpr std::size_t least_borrowed_bytes = 128;

struct KernelNode {
  const Kernel& kernel;

  OrtStatusPtr ComputeV2(OrtKernelContext* raw) const try {
    Ort::KernelContext context{raw};
    std::vector<Operand> inputs;
    for (std::size_t i = 0; i < context.GetInputCount(); ++i) {
      const auto input = context.GetInput(i);
      inputs.push_back({input.GetTensorTypeAndShapeInfo().GetShape(), input.GetTensorRawData()});
    }
    kernel(inputs, [&](const Shape& shape) { return context.GetOutput(0, shape).GetTensorMutableData<float>(); });
    return nullptr;
  } catch (const std::exception& fault) {
    return Ort::Status{fault}.release();
  }
};

/// The one operator of our own. Its attribute says which of the graph's kernels a node runs.
struct KernelOperator : Ort::CustomOpBase<KernelOperator, KernelNode, true> {
  std::vector<Kernel> kernels;
  Ort::CustomOpDomain domain{own_domain};
  std::shared_ptr<const void> weights;

  OrtStatusPtr CreateKernelV2(const OrtApi&, const OrtKernelInfo* info, void** node) const {
    *node = new KernelNode{kernels[Ort::ConstKernelInfo{info}.GetAttribute<std::int64_t>("index")]};
    return nullptr;
  }
  static const char* GetName() { return "Kernel"; }
  static std::size_t GetInputTypeCount() { return 1; }
  static auto GetInputType(std::size_t) { return ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED; }
  static auto GetInputCharacteristic(std::size_t) { return INPUT_OUTPUT_VARIADIC; }
  static bool GetVariadicInputHomogeneity() { return false; }
  static std::size_t GetOutputTypeCount() { return 1; }
  static auto GetOutputType(std::size_t) { return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT; }
  // Without this, ONNX Runtime would take the output to be shaped like the input.
  static OrtStatusPtr InferOutputShape(Ort::ShapeInferContext&) { return nullptr; }
};

Ort::ValueInfo described(const std::string& name, Element element, int rank) {
  const std::vector<std::string> unnamed(rank);
  const Ort::TensorTypeAndShapeInfo layout{onnx_type(element), Shape(rank, -1), &unnamed};
  return Ort::ValueInfo{name, Ort::TypeInfo::CreateTensorInfo(layout.GetConst()).GetConst()};
}

Ort::OpAttr onnx_attribute(const Attribute& attribute) {
  if (const auto* whole = std::get_if<std::int64_t>(&attribute.value))
    return {attribute.name, whole, 1, ORT_OP_ATTR_INT};
  if (const auto* real = std::get_if<float>(&attribute.value)) return {attribute.name, real, 1, ORT_OP_ATTR_FLOAT};
  const auto& list = std::get<Shape>(attribute.value);
  return {attribute.name, list.data(), static_cast<int>(list.size()), ORT_OP_ATTR_INTS};
}

}  // namespace

std::size_t Operand::columns() const { return shape.back(); }

std::size_t Operand::rows() const { return std::reduce(shape.begin(), shape.end() - 1, 1L, std::multiplies{}); }

struct Graph::State {
  Ort::Env& environment = runtime();
  Ort::Graph graph;
  std::vector<Ort::ValueInfo> inputs;
  std::shared_ptr<KernelOperator> own = std::make_shared<KernelOperator>();
  int names = 0;

  Value fresh_name() { return std::to_string(names++); }

  Value constant(Element element, std::span<const std::byte> bytes, const Shape& shape) {
    const bool borrow = bytes.size() >= least_borrowed_bytes;
    auto tensor = borrow ? borrowed(element, bytes.data(), shape)
                         : Ort::Value::CreateTensor(Ort::AllocatorWithDefaultOptions{}, shape.data(), shape.size(),
                                                    onnx_type(element));
    if (!borrow) std::ranges::copy(bytes, static_cast<std::byte*>(tensor.GetTensorMutableRawData()));
    auto name = fresh_name();
    graph.AddInitializer(name, tensor, borrow);
    return name;
  }

  Value node(const char* domain, const char* type, const std::vector<Value>& operands,
             const std::vector<Attribute>& attributes) {
    std::vector<Ort::OpAttr> converted;
    std::ranges::transform(attributes, std::back_inserter(converted), onnx_attribute);
    auto name = fresh_name();
    Ort::Node made{type, domain, name, operands, {name}, converted};
    graph.AddNode(made);
    return name;
  }
};

Graph::Graph() : state_{std::make_unique<State>()} {}
Graph::~Graph() = default;

Value Graph::input(const char* name, int rank, Element element) {
  state_->inputs.push_back(described(name, element, rank));
  return name;
}

Value Graph::constant(const StoredTensor& tensor) { return state_->constant(Element::f32, tensor.bytes, tensor.shape); }

Value Graph::number(float value) { return state_->constant(Element::f32, std::as_bytes(std::span{&value, 1}), {}); }

Value Graph::integers(const Shape& values) {
  return state_->constant(Element::i64, std::as_bytes(std::span{values}), {std::ssize(values)});
}

Value Graph::op(const char* type, const std::vector<Value>& inputs, const std::vector<Attribute>& attributes) {
  return state_->node("", type, inputs, attributes);
}

Value Graph::kernel(const std::vector<Value>& inputs, Kernel kernel) {
  auto& kernels = state_->own->kernels;
  kernels.push_back(std::move(kernel));
  return state_->node(own_domain, KernelOperator::GetName(), inputs, {{"index", std::ssize(kernels) - 1}});
}

Session Graph::finish(const std::vector<Value>& outputs, std::shared_ptr<const void> weights) try {
  std::vector<Ort::ValueInfo> results;
  results.reserve(outputs.size());
  for (const auto& output : outputs) results.push_back(described(output, Element::f32, 2));
  state_->graph.SetInputs(state_->inputs);
  state_->graph.SetOutputs(results);
  Ort::Model model{std::vector<Ort::Model::DomainOpsetPair>{{"", 21}}};
  model.AddGraph(state_->graph);

  const auto& own = state_->own;
  own->weights = std::move(weights);
  own->domain.Add(own.get());
  auto options = session_options();
  options.Add(own->domain);
  // The graph is built as it should run, and a search from a cold process has no time for the optimiser.
  options.SetGraphOptimizationLevel(ORT_DISABLE_ALL);
  // A session made straight from a model in memory ignores custom operators, so this one starts from an empty file.
  auto session =
      Ort::Session::CreateModelEditorSession(state_->environment, empty_model.data(), empty_model.size(), options);
  session.FinalizeModelEditorSession(model, options);
  return Session{std::make_shared<Session::State>(own, std::move(session))};
} catch (const Ort::Exception& fault) {
  throw Error{Fault::bad_input, "a model's weights do not fit its description: {}", fault.what()};
}

}  // namespace pinakes::models
