#pragma once

#include "core/error.hpp"
#include "core/place.hpp"

namespace pinakes::net {

struct Retries {
  int tries = 4;
  Seconds first_pause{0.5};  ///< Each later one is twice as long.
};

/// Between half and all of the pause due after `failures` failures, so that clients do not all come back at once.
[[nodiscard]] Seconds pause_after(int failures, const Retries& retries);

/// Waits before the next try, if this fault deserves one and one is left.
[[nodiscard]] bool wait_to_retry(const Error& error, int failures, const Retries& retries);

/// Runs `attempt` again after a `Fault::passing`. The last failure is the one thrown.
template <class Attempt>
auto with_retries(const Retries& retries, Attempt attempt) {
  for (int failures = 1;; ++failures) {
    try {
      return attempt();
    } catch (const Error& error) {
      if (!wait_to_retry(error, failures, retries)) throw;
    }
  }
}

}  // namespace pinakes::net
