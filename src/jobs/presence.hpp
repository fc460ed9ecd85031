#pragma once

#include <boost/scope/unique_fd.hpp>
#include <filesystem>
#include <string>

namespace pinakes::jobs {

/// A worker's name, and the proof to others on this machine that its owner lives: a lock on one byte of a shared file,
/// which the system drops however the process ends. So nobody need wait for a dead process's leases to run out.
class Presence {
 public:
  explicit Presence(const std::filesystem::path& file);

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  boost::scope::unique_fd lock_;
  std::string name_;
};

[[nodiscard]] bool is_present(const std::filesystem::path& file, const std::string& name);

}  // namespace pinakes::jobs
