#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace pinakes::text {

struct Passage {
  std::string_view text;    ///< Without the white space around it.
  std::int64_t offset = 0;  ///< In code points.
  std::int64_t length = 0;  ///< In code points.
};

/// Whole sentences packed into passages of about equal size, in order, covering all but white space. In Markdown a
/// heading starts a passage.
[[nodiscard]] std::vector<Passage> passages(std::string_view text, bool markdown);

}  // namespace pinakes::text
