#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "models/runtime/transformer.hpp"
#include "models/source.hpp"

namespace pinakes::models {

/// One of a model's JSON files. Makers leave out what has its default value, so every question names the default.
/// A key may be a path, as in "vision_config/hidden_size".
class Config {
 public:
  /// A file that the model lacks holds nothing.
  Config(const Source& source, std::string_view file);

  [[nodiscard]] bool has(const std::string& key) const;

  /// For bool, int, float and std::string, and lists of numbers. Throws `Fault::bad_input` for another type of value.
  template <class T>
  [[nodiscard]] T get(const std::string& key, T otherwise) const;

  /// The values of an object whose keys are numbers from 0, such as `id2label`.
  [[nodiscard]] std::vector<std::string> names_by_number(const std::string& key) const;
  /// The keys of an object whose values are numbers from 0, such as a vocabulary.
  [[nodiscard]] std::vector<std::string> keys_by_number(const std::string& key) const;

  /// The block described in BERT's words, which ViT and SigLIP share, under `section`.
  [[nodiscard]] Transformer::Style bert_style(const std::string& section, const char* activation, float epsilon) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

/// Throws `Fault::bad_input` to say that a model cannot fill a role, and which can.
[[noreturn]] void wrong_family(const Source& source, std::string_view wanted);

}  // namespace pinakes::models
