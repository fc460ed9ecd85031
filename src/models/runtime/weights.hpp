#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "models/families.hpp"
#include "models/kernels/product.hpp"
#include "models/runtime/safetensors.hpp"
#include "models/source.hpp"

namespace pinakes::models {

struct Tensor {
  Shape shape;
  std::vector<float> values;
};

/// A layer as its makers trained it. `weights` has a row for each output.
struct Dense {
  std::vector<float> weights;
  std::vector<float> biases;
};

/// A model's weights in the form that we run them in. The first time, each is made from the makers' file as it is
/// asked for; after `save`, all are mapped from the cache and the makers' file is not opened.
class Weights {
 public:
  /// `source` is used only while the weights are being converted.
  explicit Weights(const Source& source);

  [[nodiscard]] bool converted() const { return cache_.has_value(); }
  void save() const;

  /// The makers' own tensors, for use inside a `make`. A name may lack the prefix of the model's class.
  [[nodiscard]] Tensor original(const std::string& name);
  [[nodiscard]] Dense original_layer(const std::string& name);

  [[nodiscard]] StoredTensor floats(const std::string& name);
  [[nodiscard]] StoredTensor floats(const std::string& name, const std::function<Tensor()>& make);
  /// In half precision, for large tables of which a run reads few rows.
  [[nodiscard]] StoredTensor table(const std::string& name);
  [[nodiscard]] kernels::PackedWeights packed(const std::string& name, const std::function<Dense()>& make);

 private:
  const StoredTensor* find_original(const std::string& name);
  const StoredTensor& stored(const std::string& name, const std::function<StoredTensor()>& make);
  std::span<std::byte> allocate(std::size_t bytes);

  const Source& source_;
  std::filesystem::path file_;
  std::optional<Safetensors> cache_;
  std::optional<Safetensors> originals_;
  StoredTensors made_;
  std::vector<std::shared_ptr<void>> memory_;
};

/// Makes a `Model` from `(source, weights)`. The first time, it must `prove()` itself before its weights are cached.
template <class Model>
std::unique_ptr<Model> load_proved(const Source& source, Proof proof) {
  auto weights = std::make_shared<Weights>(source);
  if (!weights->converted() && proof == Proof::required) {
    if (!Model{source, weights}.prove()) {
      throw Error{Fault::bad_input, "the model {} gives the wrong answer to a built-in example", source.name()};
    }
    weights->save();
    weights = std::make_shared<Weights>(source);
  }
  return std::make_unique<Model>(source, weights);
}

}  // namespace pinakes::models
