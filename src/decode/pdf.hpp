#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace poppler {
class document;
}

namespace pinakes::decode {

/// A PDF's text layer.
class Pdf {
 public:
  /// Throws `Fault::bad_input` for a file that is corrupt or needs a password.
  explicit Pdf(const std::filesystem::path& file);

  [[nodiscard]] int pages() const;
  /// In reading order. Pages count from 1; one that is scanned, blank or damaged gives nothing but white space.
  [[nodiscard]] std::string text(int page) const;
  /// Whether the file's end is missing, so that only what could be recovered is read.
  [[nodiscard]] bool truncated() const { return truncated_; }

 private:
  std::shared_ptr<poppler::document> document_;
  bool truncated_;
};

}  // namespace pinakes::decode
