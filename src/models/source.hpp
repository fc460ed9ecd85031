#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace pinakes::models {

/// One model's files, as its makers publish them: a revision on the hub, or a folder.
class Source {
 public:
  virtual ~Source() = default;

  /// The hub name or the folder, for messages.
  [[nodiscard]] virtual std::string name() const = 0;
  /// Fit for a file name, and different whenever the files are. It keys the cache of converted weights.
  [[nodiscard]] virtual std::string identity() const = 0;
  /// A file on this machine, downloaded first if need be; nothing where the model has no such file.
  [[nodiscard]] virtual std::optional<std::filesystem::path> find(std::string_view file) const = 0;

  /// As `find`, but throws `Fault::bad_input` for a file that the model lacks.
  [[nodiscard]] std::filesystem::path get(std::string_view file) const;
};

/// Where the files that we derive from a model are kept.
[[nodiscard]] std::filesystem::path converted_folder(const Source& source);

class FolderSource final : public Source {
 public:
  explicit FolderSource(const std::filesystem::path& folder);

  [[nodiscard]] std::string name() const override { return folder_.string(); }
  [[nodiscard]] std::string identity() const override;
  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view file) const override;

 private:
  std::filesystem::path folder_;
};

}  // namespace pinakes::models
