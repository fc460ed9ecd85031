#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "core/image.hpp"

struct _VipsSource;  // NOLINT(bugprone-reserved-identifier)

namespace pinakes::decode {

/// A JPEG, PNG, GIF, WebP, HEIC, AVIF or TIFF picture. Its methods give nothing where it is corrupt.
class Encoded {
 public:
  explicit Encoded(const std::filesystem::path& file);
  /// The bytes must outlive it.
  explicit Encoded(std::string_view bytes);

  struct Reading {
    bool upright = true;
    bool forgiving = false;  ///< What is missing at the end comes out grey.
  };

  [[nodiscard]] std::optional<Size> upright_size() const;
  /// With no side over `longest`.
  [[nodiscard]] std::optional<Image> shrunk(int longest, Reading reading) const;

 private:
  std::shared_ptr<_VipsSource> source_;
};

}  // namespace pinakes::decode
