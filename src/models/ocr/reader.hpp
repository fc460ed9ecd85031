#pragma once

#include <filesystem>
#include <optional>

#include "models/ocr/alphabet.hpp"
#include "models/runtime/session.hpp"

namespace pinakes::models {

/// PP-OCR's second network, which reads one line.
class LineReader {
 public:
  /// The alphabet is taken from `settings`, the makers' `inference.yml`, or without it from a note in the network.
  LineReader(const std::filesystem::path& onnx, const std::optional<std::filesystem::path>& settings);

  /// Level, vertical, on its side or upside down. Nothing where it is not legible.
  [[nodiscard]] std::optional<TextLine> read(const Image& image, const TextRegion& region) const;

 private:
  [[nodiscard]] TextLine read_turned(const Image& image, TextRegion region, int quarters) const;
  [[nodiscard]] std::optional<TextLine> read_stacked(const Image& image, const TextRegion& region) const;

  Session session_;
  std::string input_;
  Alphabet alphabet_;
};

}  // namespace pinakes::models
