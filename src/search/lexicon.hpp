#pragma once

#include <string_view>
#include <vector>

namespace pinakes::search {

/// An everyday notion, as people would ask for it.
struct Notion {
  std::string_view english;
  std::string_view chinese;
};

/// What a label names, in everyday words: a beagle is a dog. They last as long as the program.
[[nodiscard]] std::vector<const Notion*> kinds_of(std::string_view name);
/// What a label only suggests: a stove suggests a kitchen.
[[nodiscard]] std::vector<const Notion*> settings_of(std::string_view name);

}  // namespace pinakes::search
