#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace pinakes::store {

/// The port to the files that a library makes, such as previews. A key is names joined by `/`.
class Blobs {
 public:
  virtual ~Blobs() = default;
  /// The blob appears whole or not at all, in place of any with that key. Throws `Fault::passing`.
  virtual void put(std::string_view key, std::string_view bytes) = 0;
  [[nodiscard]] virtual std::optional<std::string> get(std::string_view key) = 0;
  /// Removes every blob whose key starts with `group` and a `/`.
  virtual void remove_group(std::string_view group) = 0;
  /// Where another program can open it.
  [[nodiscard]] virtual std::string address(std::string_view key) const = 0;
};

[[nodiscard]] std::unique_ptr<Blobs> open_folder(const std::filesystem::path& folder);

}  // namespace pinakes::store
