#pragma once

// Values as people type them. Each throws `Fault::usage`, with an example, for one that it cannot make out.

#include <string>

namespace pinakes::library {

[[nodiscard]] std::string collection_name(const std::string& typed);

/// "zh" for `zh`, `ZH` or `zh-CN`; "auto" stays as it is.
[[nodiscard]] std::string language_code(const std::string& typed);

/// The first and last days, as YYYY-MM-DD, of a year, month or day such as `2024`, `2024-5` or `2024年5月1日`.
[[nodiscard]] std::string first_day(const std::string& typed);
[[nodiscard]] std::string last_day(const std::string& typed);

}  // namespace pinakes::library
