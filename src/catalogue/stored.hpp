#pragma once

#include <string>
#include <string_view>

namespace pinakes::catalogue {

/// A value as the JSON in a column. The types are listed in one source file, since each is slow to compile.
template <class T>
struct Stored {
  [[nodiscard]] static std::string write(const T& value);
  [[nodiscard]] static T read(std::string_view json);
};

}  // namespace pinakes::catalogue
