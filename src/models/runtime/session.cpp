#include "models/runtime/session.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "models/runtime/onnx.hpp"

namespace pinakes::models {
namespace {

struct ElementFacts {
  ONNXTensorElementDataType type;
  std::size_t bytes;
};

ElementFacts facts_of(Element element) {
  switch (element) {
    case Element::f32:
      return {ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT, 4};
    case Element::f16:
      return {ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16, 2};
    case Element::i8:
      return {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT8, 1};
    case Element::u8:
      return {ONNX_TENSOR_ELEMENT_DATA_TYPE_UINT8, 1};
    case Element::i32:
      return {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT32, 4};
    case Element::i64:
      return {ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64, 8};
  }
  std::unreachable();
}

template <class... From>
Session open(std::string_view name, From... from) {
  try {
    return Session{std::make_shared<Session::State>(nullptr, Ort::Session{runtime(), from..., session_options()})};
  } catch (const Ort::Exception& fault) {
    throw Error{Fault::bad_input, "{} is not a usable ONNX model: {}", name, fault.what()};
  }
}

}  // namespace

Ort::Env& runtime() {
  // Never destroyed: sessions in other threads may outlive the statics.
  static auto* const environment = [] {
    auto* made = new Ort::Env{ORT_LOGGING_LEVEL_FATAL, "pinakes"};
    made->DisableTelemetryEvents();
    return made;
  }();
  return *environment;
}

Ort::SessionOptions session_options() {
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  // An arena for each model would keep that model's largest run for good; the process's heap is shared by all.
  options.DisableCpuMemArena();
  options.DisableMemPattern();
  options.AddConfigEntry("session.set_denormal_as_zero", "1");
  return options;
}

ONNXTensorElementDataType onnx_type(Element element) { return facts_of(element).type; }

Ort::Value borrowed(Element element, const void* data, const Shape& shape) {
  static const auto memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
  const auto count = std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies{});
  const auto [type, bytes] = facts_of(element);
  return Ort::Value::CreateTensor(memory, const_cast<void*>(data), static_cast<std::size_t>(count) * bytes,
                                  shape.data(), shape.size(), type);
}

Session Session::from_file(const std::filesystem::path& onnx) { return open(onnx.string(), onnx.c_str()); }

Session Session::from_bytes(std::string_view onnx) {
  return open("a built-in model", static_cast<const void*>(onnx.data()), onnx.size());
}

std::vector<Output> Session::run(const std::vector<Input>& inputs) const {
  std::vector<const char*> names;
  std::vector<Ort::Value> values;
  for (const auto& input : inputs) {
    names.push_back(input.name);
    values.push_back(borrowed(input.element, input.data, input.shape));
  }
  const auto wanted = state_->session.GetOutputNames();
  std::vector<const char*> wanted_names(wanted.size());
  std::ranges::transform(wanted, wanted_names.begin(), &std::string::c_str);

  std::vector<Output> outputs;
  try {
    for (auto& result : state_->session.Run({}, names.data(), values.data(), values.size(), wanted_names.data(),
                                            wanted_names.size())) {
      const auto owner = std::make_shared<Ort::Value>(std::move(result));
      const auto layout = owner->GetTensorTypeAndShapeInfo();
      outputs.push_back({layout.GetShape(), {owner->GetTensorData<float>(), layout.GetElementCount()}, owner});
    }
  } catch (const Ort::Exception& fault) {
    throw Error{Fault::internal, "a model failed to run: {}", fault.what()};
  }
  return outputs;
}

std::vector<std::string> Session::input_names() const { return state_->session.GetInputNames(); }

std::optional<std::string> Session::metadata(const char* key) const {
  const auto note =
      state_->session.GetModelMetadata().LookupCustomMetadataMapAllocated(key, Ort::AllocatorWithDefaultOptions{});
  if (!note) return std::nullopt;
  return note.get();
}

}  // namespace pinakes::models
