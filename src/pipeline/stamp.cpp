#include "pipeline/stamp.hpp"

#include <sys/stat.h>

#include <array>
#include <ctime>

namespace pinakes::pipeline {
namespace {

// All zeros for a file that cannot be reached.
struct stat status_of(const std::filesystem::path& file) {
  struct stat status{};
  ::stat(file.c_str(), &status);
  return status;
}

std::string text_of(const struct stat& status) {
  std::string text;
  for (const std::int64_t number :
       {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec}) {
    text += std::to_string(number) + ' ';
  }
  return text;
}

}  // namespace

std::string Stamp::date() const {
  const std::time_t time = modified;
  std::tm local{};
  ::localtime_r(&time, &local);
  std::array<char, 32> day{};
  std::strftime(day.data(), day.size(), "%F", &local);
  return day.data();
}

Stamp stamp_of(const std::filesystem::path& file, const std::vector<std::filesystem::path>& sidecars) {
  const auto status = status_of(file);
  Stamp stamp{text_of(status), status.st_size, status.st_mtim.tv_sec};
  for (const auto& sidecar : sidecars) stamp.text += text_of(status_of(sidecar));
  return stamp;
}

bool is_missing(const std::filesystem::path& file) {
  std::error_code fault;
  return std::filesystem::status(file, fault).type() == std::filesystem::file_type::not_found;
}

}  // namespace pinakes::pipeline
