#pragma once

#include <string_view>

/// Messages on standard error. `$PINAKES_LOG` sets the level: debug, info (the default), warn or off.
namespace pinakes::log {

void debug(std::string_view message);
void info(std::string_view message);
void warn(std::string_view message);

}  // namespace pinakes::log
