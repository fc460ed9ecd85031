#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace pinakes {

/// A whole file, read-only in memory. For our own files, which never change: one cut short while mapped kills the
/// process.
class MappedFile {
 public:
  /// Throws `Fault::bad_input` with the system's reason.
  explicit MappedFile(const std::filesystem::path& file);

  [[nodiscard]] std::string_view bytes() const { return {start_.get(), size_}; }

 private:
  std::shared_ptr<const char> start_;
  std::size_t size_ = 0;
};

/// Gives `take` a file's bytes, a piece at a time. Throws `Fault::bad_input` with the system's reason.
void read_pieces(const std::filesystem::path& file, const std::function<void(std::string_view)>& take);
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// Appends bytes to a file that is being written.
using Append = std::function<void(std::string_view)>;

/// Writes a file, and its folders, so that it appears whole and safe on disk or not at all. Throws `Fault::passing`.
void write_file(const std::filesystem::path& file, const std::function<void(const Append&)>& fill);
void write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace pinakes
