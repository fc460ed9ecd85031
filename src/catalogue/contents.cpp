#include "catalogue/contents.hpp"

#include "catalogue/results.hpp"
#include "catalogue/stored.hpp"
#include "core/printable.hpp"

namespace pinakes::catalogue {
namespace {

std::string preview_group(const std::string& sha256) { return "previews/" + sha256.substr(0, 2) + "/" + sha256; }

}  // namespace

void save(store::Sql& sql, const Content& content) {
  sql.run(
      "INSERT INTO contents VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (id) DO UPDATE SET "
      "state = $4, error = $5, has_entries = $6, incomplete = $7, bookmark = $8, description = $9",
      {content.id, content.sha256, content.language, content.state, content.error.transform(valid_utf8),
       content.has_entries, !content.missing.empty(), store::Bytes{content.bookmark},
       Stored<Description>::write(content)});
}

std::optional<Content> content_with_id(store::Sql& sql, const std::string& id) {
  const auto row = sql.first(
      "SELECT id, sha256, language, state, error, has_entries, bookmark, description FROM contents WHERE id = $1",
      {id});
  if (!row) return std::nullopt;
  Content content{Stored<Description>::read(row->at<std::string>(7))};
  row->into(content.id, content.sha256, content.language, content.state, content.error, content.has_entries,
            content.bookmark);
  return content;
}

std::vector<std::string> contents_with_sha256(store::Sql& sql, const std::string& sha256) {
  return sql.column<std::string>("SELECT id FROM contents WHERE sha256 = $1", {sha256});
}

std::vector<std::string> incomplete_contents(store::Sql& sql) {
  return sql.column<std::string>("SELECT id FROM contents WHERE incomplete = 1");
}

std::vector<std::string> all_contents(store::Sql& sql) { return sql.column<std::string>("SELECT id FROM contents"); }

bool free_content(store::Sql& sql, const std::string& id) {
  if (sql.first("SELECT 1 FROM items WHERE content = $1 LIMIT 1", {id})) return false;
  for (const std::string table : {"findings", "views", "entries"}) {
    sql.run("DELETE FROM " + table + " WHERE content = $1", {id});
  }
  if (const auto content = content_with_id(sql, id)) leave_previews(sql, content->sha256);
  sql.run("DELETE FROM contents WHERE id = $1", {id});
  return true;
}

std::string preview_key(const std::string& sha256, const Place& at) {
  return preview_group(sha256) + "/" + std::to_string(start_ms(at)) + ".jpg";
}

void leave_previews(store::Sql& sql, const std::string& sha256) {
  sql.run("INSERT INTO leftovers VALUES ($1) ON CONFLICT DO NOTHING", {sha256});
}

void sweep(store::Database& database, store::Blobs& blobs) {
  const auto some = [](store::Sql& sql) { return sql.column<std::string>("SELECT sha256 FROM leftovers LIMIT 200"); };
  while (!database.ask(some).empty()) {
    // Inside the transaction, so that the same file cannot be added again in between.
    database.write([&](store::Sql& sql) {
      for (const auto& sha256 : some(sql)) {
        if (contents_with_sha256(sql, sha256).empty()) blobs.remove_group(preview_group(sha256));
        sql.run("DELETE FROM leftovers WHERE sha256 = $1", {sha256});
      }
    });
  }
}

}  // namespace pinakes::catalogue
