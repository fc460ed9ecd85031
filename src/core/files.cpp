#include "core/files.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <boost/scope/scope_fail.hpp>
#include <boost/scope/unique_fd.hpp>
#include <cerrno>
#include <system_error>
#include <vector>

#include "core/error.hpp"

namespace pinakes {
namespace {

using Descriptor = boost::scope::unique_fd;

[[noreturn]] void cannot_read(const std::filesystem::path& file) {
  const auto reason = std::generic_category().message(errno);
  throw Error{Fault::bad_input, "cannot read {}: {}", file.string(), reason};
}

[[noreturn]] void cannot_write(const std::filesystem::path& file, int code = errno) {
  throw Error{Fault::passing, "cannot write {}: {}", file.string(), std::generic_category().message(code)};
}

Descriptor open_to_read(const std::filesystem::path& file) {
  Descriptor descriptor{::open(file.c_str(), O_RDONLY | O_CLOEXEC)};
  if (!descriptor) cannot_read(file);
  return descriptor;
}

}  // namespace

MappedFile::MappedFile(const std::filesystem::path& file) {
  const auto descriptor = open_to_read(file);
  struct stat status{};
  if (::fstat(descriptor.get(), &status) != 0) cannot_read(file);
  size_ = static_cast<std::size_t>(status.st_size);
  if (size_ == 0) return;
  void* start = ::mmap(nullptr, size_, PROT_READ, MAP_SHARED, descriptor.get(), 0);
  if (start == MAP_FAILED) cannot_read(file);
  start_.reset(static_cast<const char*>(start), [start, size = size_](const char*) { ::munmap(start, size); });
}

void read_pieces(const std::filesystem::path& file, const std::function<void(std::string_view)>& take) {
  const auto descriptor = open_to_read(file);
  std::vector<char> piece(std::size_t{1} << 16);
  while (const auto count = TEMP_FAILURE_RETRY(::read(descriptor.get(), piece.data(), piece.size()))) {
    if (count < 0) cannot_read(file);
    take({piece.data(), static_cast<std::size_t>(count)});
  }
}

std::string read_file(const std::filesystem::path& file) {
  std::string bytes;
  read_pieces(file, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void write_file(const std::filesystem::path& file, const std::function<void(const Append&)>& fill) {
  const auto folder = std::filesystem::absolute(file).parent_path();
  std::error_code fault;
  std::filesystem::create_directories(folder, fault);
  if (fault) cannot_write(folder, fault.value());

  const auto draft = std::format("{}.{}.part", file.string(), ::gettid());
  const Descriptor descriptor{::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
  if (!descriptor) cannot_write(file);
  const boost::scope::scope_fail discard{[&] { ::unlink(draft.c_str()); }};
  fill([&](std::string_view bytes) {
    while (!bytes.empty()) {
      const auto count = TEMP_FAILURE_RETRY(::write(descriptor.get(), bytes.data(), bytes.size()));
      if (count < 0) cannot_write(file);
      bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  });
  if (::fdatasync(descriptor.get()) != 0 || ::rename(draft.c_str(), file.c_str()) != 0) cannot_write(file);
  if (::fsync(open_to_read(folder).get()) != 0) cannot_write(folder);
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  write_file(file, [&](const Append& append) { append(bytes); });
}

}  // namespace pinakes
