#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/record.hpp"
#include "store/database.hpp"

namespace pinakes::catalogue {

constexpr auto default_collection = "default";

/// A file in the library. It keeps its id when the file is moved or saved again.
struct Item {
  std::string id;
  std::filesystem::path path;
  std::string collection = default_collection;
  std::optional<std::string> language;  ///< Of the speech, where its owner has said.
  std::vector<std::filesystem::path> sidecars;
  std::string stamp;     ///< Changes whenever the file or a sidecar does.
  std::string modified;  ///< YYYY-MM-DD
  std::optional<std::string> content;
  std::optional<State> state;  ///< Unset while it is in the state of its content.
  std::optional<std::string> error;
  bool offline = false;
};

/// Adds the item or replaces it. One without an id is given one.
void save(store::Sql& sql, Item& item);
void erase(store::Sql& sql, const Item& item);

[[nodiscard]] std::optional<Item> item_with_id(store::Sql& sql, const std::string& id);
[[nodiscard]] std::optional<Item> item_at(store::Sql& sql, const std::filesystem::path& path);

/// A page of the items in a folder and those inside it, in the order of their paths.
[[nodiscard]] std::vector<Item> items_under(store::Sql& sql, const std::filesystem::path& folder,
                                            const std::filesystem::path& after, int most);

/// The items that share a content, the offline ones first.
[[nodiscard]] std::vector<Item> items_of(store::Sql& sql, const std::string& content, int most = 1 << 30);

}  // namespace pinakes::catalogue
