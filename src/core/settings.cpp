#include "core/settings.hpp"

#include <sched.h>

#include <charconv>
#include <cstdlib>

#include "core/error.hpp"

namespace pinakes {
namespace {

std::filesystem::path home_folder(const std::string& variable, const char* under_home) {
  if (const auto folder = setting(variable)) return *folder;
  if (const auto home = setting("HOME")) return std::filesystem::path{*home} / under_home;
  throw Error{Fault::usage, "neither {} nor HOME is set", variable};
}

}  // namespace

std::optional<std::string> setting(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::filesystem::path cache_home() { return home_folder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path data_home() { return home_folder("XDG_DATA_HOME", ".local/share"); }

int thread_count() {
  if (const auto text = setting("PINAKES_THREADS")) {
    int count = 0;
    const auto* end = text->data() + text->size();
    if (std::from_chars(text->data(), end, count).ptr != end || count < 1 || count > 1024) {
      throw Error{Fault::usage, "PINAKES_THREADS is '{}'; give a number from 1 to 1024", *text};
    }
    return count;
  }
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace pinakes
