#include "pipeline/changes.hpp"

#include "catalogue/contents.hpp"
#include "catalogue/items.hpp"
#include "catalogue/results.hpp"
#include "catalogue/schema.hpp"
#include "core/printable.hpp"

namespace pinakes::pipeline {
namespace {

std::optional<index::Listing> listing_of(store::Sql& sql, const std::string& id) {
  const auto item = catalogue::item_with_id(sql, id);
  if (!item || !item->content || item->state == State::failed) return std::nullopt;
  const auto content = catalogue::content_with_id(sql, *item->content).value();
  if (!content.has_entries) return std::nullopt;
  return index::Listing{.kind = content.probe.kind,
                        .collection = item->collection,
                        .name = valid_utf8(item->path.filename().native()),
                        .date = content.probe.captured.time.value_or(item->modified).substr(0, 10),
                        .tags = content.tags,
                        .entries = catalogue::entries_of(sql, content.id)};
}

}  // namespace

void log_change(store::Sql& sql, const std::string& item) {
  sql.run("INSERT INTO changes VALUES ($1, $2) ON CONFLICT (item) DO UPDATE SET sequence = $2",
          {item, catalogue::count_up(sql, "changes")});
}

void log_change_to_all(store::Sql& sql) {
  for (const auto& id : sql.column<std::string>("SELECT id FROM items WHERE content IS NOT NULL")) log_change(sql, id);
}

std::int64_t last_change(store::Sql& sql) { return catalogue::count(sql, "changes"); }

std::string ChangeLog::identity() {
  return database_.ask([](store::Sql& sql) { return catalogue::setting(sql, "identity").value(); });
}

std::vector<index::Change> ChangeLog::after(std::int64_t sequence, int most) {
  return database_.ask([&](store::Sql& sql) {
    std::vector<index::Change> changes;
    for (const auto& row : sql.run("SELECT sequence, item FROM changes WHERE sequence > $1 ORDER BY sequence LIMIT $2",
                                   {sequence, most})) {
      auto& change = changes.emplace_back();
      row.into(change.sequence, change.item);
      change.listing = listing_of(sql, change.item);
    }
    return changes;
  });
}

}  // namespace pinakes::pipeline
