#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace pinakes::testing {

/// Sets an environment variable, or with no value unsets it, until this goes.
class Variable {
 public:
  Variable(std::string name, const std::optional<std::string>& value) : name_{std::move(name)} {
    if (const char* before = std::getenv(name_.c_str())) before_ = before;
    set(value);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { set(before_); }

 private:
  void set(const std::optional<std::string>& value) const {
    value ? ::setenv(name_.c_str(), value->c_str(), 1) : ::unsetenv(name_.c_str());
  }

  std::string name_;
  std::optional<std::string> before_;
};

}  // namespace pinakes::testing
