#pragma once

#include <optional>
#include <string>

#include "store/database.hpp"

namespace pinakes::catalogue {

void create_tables(store::Sql& sql);

/// The library's own settings, such as its format and its models.
[[nodiscard]] std::optional<std::string> setting(store::Sql& sql, const std::string& name);
void set(store::Sql& sql, const std::string& name, const std::string& value);

/// One more than the last time, from 1. Writers take turns at a counter, so its numbers rise in commit order.
std::int64_t count_up(store::Sql& sql, const std::string& counter);
[[nodiscard]] std::int64_t count(store::Sql& sql, const std::string& counter);

/// Twelve random hexadecimal digits.
[[nodiscard]] std::string random_id();

}  // namespace pinakes::catalogue
