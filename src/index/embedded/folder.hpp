#pragma once

#include <boost/scope/unique_fd.hpp>
#include <filesystem>
#include <optional>

#include "index/embedded/shelf.hpp"

namespace pinakes::index {

/// An index on disk: segments named by their checksums, and a manifest that says which of them count. Replacing the
/// manifest is the only step that changes what readers see, so a writer may be killed anywhere.
class Folder {
 public:
  /// Writing needs one of these. It is given up when it goes, or its process does.
  using Lock = boost::scope::unique_fd;

  Folder(std::filesystem::path path, std::string identity) : path_{std::move(path)}, identity_{std::move(identity)} {}

  /// The manifest's bytes, which change whenever the index does. Empty where there is none.
  [[nodiscard]] std::string manifest() const;
  /// Throws `Damage` where a file is damaged or missing, or is another library's.
  [[nodiscard]] Shelf shelf(const std::string& manifest) const;

  /// Throws `Fault::passing` where the folder cannot be written to, or another holds the lock and `wait` is false.
  [[nodiscard]] Lock lock(bool wait) const;
  [[nodiscard]] Sealed keep(const Lock& lock, std::string bytes) const;
  /// Replaces the manifest, and removes the files that it does not name.
  void publish(const Lock& lock, const Shelf& shelf) const;

 private:
  [[nodiscard]] std::filesystem::path file_of(std::uint64_t checksum) const;

  std::filesystem::path path_;
  std::string identity_;
};

}  // namespace pinakes::index
