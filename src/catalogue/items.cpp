#include "catalogue/items.hpp"

#include <algorithm>
#include <sstream>

#include "catalogue/schema.hpp"
#include "core/printable.hpp"

namespace pinakes::catalogue {
namespace {

namespace fs = std::filesystem;

std::vector<Item> select(store::Sql& sql, const std::string& which, store::Sql::Arguments arguments) {
  const std::string columns =
      "id, path, collection, language, sidecars, stamp, modified, content, state, error, offline";
  const auto statement = "SELECT " + columns + " FROM items WHERE " + which;
  std::vector<Item> items;
  for (const auto& row : sql.run(statement, arguments)) {
    auto& item = items.emplace_back();
    std::string sidecars;
    row.into(item.id, item.path, item.collection, item.language, sidecars, item.stamp, item.modified, item.content,
             item.state, item.error, item.offline);
    if (sidecars.empty()) continue;
    std::istringstream names{sidecars};
    for (std::string name; std::getline(names, name, '/');) item.sidecars.push_back(item.path.parent_path() / name);
  }
  return items;
}

std::optional<Item> only(std::vector<Item> items) {
  return items.empty() ? std::nullopt : std::optional{std::move(items.front())};
}

std::string unused_id(store::Sql& sql) {
  while (true) {
    if (auto id = random_id(); !item_with_id(sql, id)) return id;
  }
}

}  // namespace

void save(store::Sql& sql, Item& item) {
  if (item.id.empty()) item.id = unused_id(sql);
  // Sidecars lie beside their file, and no name can hold a slash.
  std::string sidecars;
  for (const auto& sidecar : item.sidecars) sidecars += sidecar.filename().string() + '/';
  sql.run(
      "INSERT INTO items VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT (id) DO UPDATE SET "
      "path = $2, collection = $3, language = $4, sidecars = $5, stamp = $6, modified = $7, content = $8, state = $9, "
      "error = $10, offline = $11",
      {item.id, item.path, item.collection, item.language, store::Bytes{sidecars}, item.stamp, item.modified,
       item.content, item.state, item.error.transform(valid_utf8), item.offline});
}

void erase(store::Sql& sql, const Item& item) { sql.run("DELETE FROM items WHERE id = $1", {item.id}); }

std::optional<Item> item_with_id(store::Sql& sql, const std::string& id) { return only(select(sql, "id = $1", {id})); }

std::optional<Item> item_at(store::Sql& sql, const fs::path& path) { return only(select(sql, "path = $1", {path})); }

std::vector<Item> items_under(store::Sql& sql, const fs::path& folder, const fs::path& after, int most) {
  const std::string first = (folder / "").string();
  std::string past = first;
  ++past.back();
  return select(sql, "path > $1 AND path < $2 ORDER BY path LIMIT $3",
                {store::Bytes{std::max(first, after.native())}, store::Bytes{past}, most});
}

std::vector<Item> items_of(store::Sql& sql, const std::string& content, int most) {
  return select(sql, "content = $1 ORDER BY offline DESC LIMIT $2", {content, most});
}

}  // namespace pinakes::catalogue
