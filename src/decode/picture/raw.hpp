#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/image.hpp"
#include "decode/turn.hpp"

class LibRaw;

namespace pinakes::decode {

/// A camera's RAW file.
class RawFile {
 public:
  /// Nothing for any other file, such as a plain TIFF.
  [[nodiscard]] static std::optional<RawFile> open(const std::filesystem::path& file);

  /// LibRaw takes a scanner's deep grey TIFF for a sensor's data. In a real RAW file, what a TIFF reader sees is a
  /// preview, of another size.
  [[nodiscard]] bool is_plain_tiff(Size seen_as_tiff) const;

  [[nodiscard]] Size stored_size() const;
  [[nodiscard]] Turn turn() const;
  /// The largest JPEG that the camera made of it, as stored; empty if there is none.
  [[nodiscard]] std::string preview();
  /// Upright, and at half size where that still reaches `longest`. Nothing if the sensor's data cannot be read.
  [[nodiscard]] std::optional<Image> developed(int longest);

 private:
  std::shared_ptr<LibRaw> raw_;
};

}  // namespace pinakes::decode
