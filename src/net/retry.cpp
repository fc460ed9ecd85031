#include "net/retry.hpp"

#include <cmath>
#include <random>
#include <thread>

#include "core/log.hpp"

namespace pinakes::net {

Seconds pause_after(int failures, const Retries& retries) {
  std::random_device entropy;
  return retries.first_pause * std::ldexp(std::uniform_real_distribution{0.5, 1.0}(entropy), failures - 1);
}

bool wait_to_retry(const Error& error, int failures, const Retries& retries) {
  if (error.fault() != Fault::passing || failures >= retries.tries) return false;
  log::debug(std::format("{}; trying again", error.what()));
  std::this_thread::sleep_for(std::chrono::duration<Seconds>{pause_after(failures, retries)});
  return true;
}

}  // namespace pinakes::net
