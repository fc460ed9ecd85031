#include "models/runtime/weights.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cstdlib>

#include "core/log.hpp"

namespace pinakes::models {
namespace {

// Change the number whenever a conversion or the packed layout changes.
constexpr auto cache_name = "weights-1.safetensors";

}  // namespace

Weights::Weights(const Source& source) : source_{source}, file_{converted_folder(source) / cache_name} {
  try {
    cache_.emplace(file_);
  } catch (const Error& missing_or_damaged) {
    log::debug(missing_or_damaged.what());
  }
}

void Weights::save() const { write_safetensors(file_, made_); }

const StoredTensor* Weights::find_original(const std::string& name) {
  if (!originals_) originals_.emplace(source_.get("model.safetensors"));
  for (const auto* prefix : {"", "model.", "bert.", "roberta.", "vit."}) {
    const auto found = originals_->tensors().find(prefix + name);
    if (found != originals_->tensors().end()) return &found->second;
  }
  return nullptr;
}

Tensor Weights::original(const std::string& name) {
  const auto* tensor = find_original(name);
  if (tensor == nullptr) throw Error{Fault::bad_input, "the model {} has no weights named {}", source_.name(), name};
  return {tensor->shape, tensor->floats()};
}

Dense Weights::original_layer(const std::string& name) {
  auto [shape, weights] = original(name + ".weight");
  const auto* biases = find_original(name + ".bias");
  return {std::move(weights), biases != nullptr ? biases->floats() : std::vector<float>(shape.at(0))};
}

const StoredTensor& Weights::stored(const std::string& name, const std::function<StoredTensor()>& make) {
  const auto& known = cache_ ? cache_->tensors() : made_;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  if (cache_) throw Error{Fault::bad_input, "{} lacks {}; delete it, and it is made again", file_.string(), name};
  return made_[name] = make();
}

std::span<std::byte> Weights::allocate(std::size_t bytes) {
  void* start = ::operator new(bytes, std::align_val_t{64});
  memory_.emplace_back(start, [](void* block) { ::operator delete(block, std::align_val_t{64}); });
  return {static_cast<std::byte*>(start), bytes};
}

StoredTensor Weights::floats(const std::string& name) {
  return floats(name, [&] { return original(name); });
}

StoredTensor Weights::floats(const std::string& name, const std::function<Tensor()>& make) {
  return stored(name, [&]() -> StoredTensor {
    const auto tensor = make();
    const auto bytes = allocate(tensor.values.size() * sizeof(float));
    std::ranges::copy(std::as_bytes(std::span{tensor.values}), bytes.begin());
    return {"F32", tensor.shape, bytes};
  });
}

StoredTensor Weights::table(const std::string& name) {
  return stored(name, [&]() -> StoredTensor {
    const auto tensor = original(name);
    const auto bytes = allocate(tensor.values.size() * sizeof(hwy::float16_t));
    std::ranges::transform(tensor.values, reinterpret_cast<hwy::float16_t*>(bytes.data()), hwy::F16FromF32);
    return {"F16", tensor.shape, bytes};
  });
}

kernels::PackedWeights Weights::packed(const std::string& name, const std::function<Dense()>& make) {
  // The shape kept is that of the layer, which the panels' size does not tell.
  const auto& tensor = stored(name + ".packed", [&]() -> StoredTensor {
    const auto layer = make();
    const auto outputs = layer.biases.size();
    const auto inputs = layer.weights.size() / outputs;
    const auto bytes = allocate(kernels::packed_bytes(outputs, inputs));
    kernels::pack({layer.weights.data(), outputs, inputs, inputs, 1, layer.biases.data()}, bytes.data());
    return {"U8", {static_cast<std::int64_t>(outputs), static_cast<std::int64_t>(inputs)}, bytes};
  });
  return {tensor.bytes.data(), static_cast<std::size_t>(tensor.shape.at(0)),
          static_cast<std::size_t>(tensor.shape.at(1))};
}

}  // namespace pinakes::models
