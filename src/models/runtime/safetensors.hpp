#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "models/runtime/session.hpp"

namespace pinakes::models {

/// A tensor's bytes, which belong to someone else.
struct StoredTensor {
  std::string type;  ///< As the format names it: "F32", "F16", "BF16", "U8" and so on.
  Shape shape;
  std::span<const std::byte> bytes;

  /// Throws `Fault::bad_input` unless it holds floats of some width.
  [[nodiscard]] std::vector<float> floats() const;
  /// One row of a matrix.
  [[nodiscard]] StoredTensor row(std::int64_t index) const;
};

using StoredTensors = std::map<std::string, StoredTensor, std::less<>>;

/// A safetensors file, mapped into memory.
class Safetensors {
 public:
  /// Throws `Fault::bad_input` for a file that is damaged or cut short.
  explicit Safetensors(const std::filesystem::path& file);

  [[nodiscard]] const StoredTensors& tensors() const { return tensors_; }

 private:
  MappedFile file_;
  StoredTensors tensors_;
};

/// Tensors whose size is a multiple of 64 bytes are aligned to 64 in the file.
void write_safetensors(const std::filesystem::path& file, const StoredTensors& tensors);

}  // namespace pinakes::models
