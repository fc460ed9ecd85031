#pragma once

#include <set>
#include <string>

#include "models/hub/hub.hpp"
#include "models/source.hpp"

namespace pinakes::models {

/// One revision of a model on the hub. The hub is asked only for what the cache cannot answer.
/// A refusal throws `Fault::refused`, and a fault of the network `Fault::passing`.
class Repository final : public Source {
 public:
  /// With no `commit`: the revision that the cache knows as the main one, or else the hub's newest.
  Repository(Hub hub, std::string name, std::string commit = {});

  [[nodiscard]] const std::string& commit() const { return commit_; }

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::string identity() const override;
  [[nodiscard]] std::optional<std::filesystem::path> find(std::string_view file) const override;

 private:
  struct Listing {
    std::string commit;
    std::set<std::string, std::less<>> files;
  };

  [[nodiscard]] std::string main_commit() const;
  [[nodiscard]] Listing list(std::string_view revision) const;
  [[nodiscard]] bool known_to_lack(std::string_view file) const;
  /// False where the model has no such file.
  [[nodiscard]] bool download(std::string_view file, const std::filesystem::path& link) const;

  Hub hub_;
  std::string name_;
  std::filesystem::path folder_;
  std::string commit_;
};

}  // namespace pinakes::models
