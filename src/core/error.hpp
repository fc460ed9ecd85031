#pragma once

#include <format>
#include <stdexcept>
#include <string>
#include <utility>

namespace pinakes {

/// What kind of thing went wrong. It alone decides the exit status and whether a job is tried again.
enum class Fault {
  usage,      ///< The caller asked wrongly.
  bad_input,  ///< A file or model is at fault, and would be again.
  not_found,  ///< No such library, item or job.
  refused,    ///< Another party said no, and would again.
  passing,    ///< The network, the disk or a lock; worth another try.
  stopped,    ///< The work was told to stop.
  internal,   ///< A fault of ours.
};

/// The one error type. Its message names the thing at fault and, where there is one, the way out.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  Error(Fault fault, std::format_string<Args...> message, Args&&... args)
      : Error{message.get(), std::make_format_args(args...), fault} {}

  [[nodiscard]] Fault fault() const noexcept { return fault_; }

 private:
  // Out of line, so that the formatting code is compiled once.
  Error(std::string_view message, std::format_args args, Fault fault);

  Fault fault_;
};

}  // namespace pinakes
