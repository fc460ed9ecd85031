#include "core/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "core/settings.hpp"

namespace pinakes::log {
namespace {

spdlog::logger& logger() {
  static spdlog::logger made = [] {
    spdlog::logger plain{"pinakes", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
    plain.set_level(spdlog::level::from_str(setting("PINAKES_LOG").value_or("info")));
    // On a terminal, a message first wipes the progress line.
    const std::string wipe = ::isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "";
    plain.set_pattern(wipe + (plain.should_log(spdlog::level::debug) ? "%T.%e %v" : "%v"));
    return plain;
  }();
  return made;
}

}  // namespace

void debug(std::string_view message) { logger().debug(message); }
void info(std::string_view message) { logger().info(message); }
void warn(std::string_view message) { logger().warn(message); }

}  // namespace pinakes::log
