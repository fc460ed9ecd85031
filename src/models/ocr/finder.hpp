#pragma once

#include <filesystem>
#include <vector>

#include "models/ocr/blots.hpp"
#include "models/runtime/session.hpp"

namespace pinakes::models {

/// PP-OCR's first network, which finds lines of text. Its cost goes with the pixels that it is shown, and most
/// pictures hold no text, so it glances at a small copy and looks closer only where that left a doubt.
class LineFinder {
 public:
  explicit LineFinder(const std::filesystem::path& onnx);

  /// In reading order.
  [[nodiscard]] std::vector<TextRegion> find(const Image& image) const;

  [[nodiscard]] std::vector<TextRegion> glance(const Image& image) const;

 private:
  /// In pixels of the whole image.
  [[nodiscard]] std::vector<Blot> look(const Image& image, Box part, double scale, float floor) const;

  Session session_;
  std::string input_;
};

}  // namespace pinakes::models
