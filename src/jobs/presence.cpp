#include "jobs/presence.hpp"

#include <fcntl.h>

#include <cstring>
#include <random>

#include "core/error.hpp"

namespace pinakes::jobs {
namespace {

struct flock byte_of(const std::string& name) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = std::strtoll(name.c_str(), nullptr, 10), .l_len = 1};
}

}  // namespace

Presence::Presence(const std::filesystem::path& file)
    : lock_{::open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)} {
  std::random_device random;
  name_ = std::to_string(std::uniform_int_distribution<std::int64_t>{1, 1L << 48}(random));
  auto byte = byte_of(name_);
  if (!lock_ || ::fcntl(lock_.get(), F_OFD_SETLK, &byte) != 0) {
    throw Error{Fault::passing, "cannot lock {}: {}", file.string(), std::strerror(errno)};
  }
}

bool is_present(const std::filesystem::path& file, const std::string& name) {
  const boost::scope::unique_fd lock{::open(file.c_str(), O_RDONLY | O_CLOEXEC)};
  auto byte = byte_of(name);
  return lock && ::fcntl(lock.get(), F_OFD_GETLK, &byte) == 0 && byte.l_type != F_UNLCK;
}

}  // namespace pinakes::jobs
