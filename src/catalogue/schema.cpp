#include "catalogue/schema.hpp"

#include <random>

namespace pinakes::catalogue {

void create_tables(store::Sql& sql) {
  for (const char* statement : {
           "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
           "CREATE TABLE counters (name TEXT PRIMARY KEY, value BIGINT NOT NULL)",

           R"(CREATE TABLE contents (
                id TEXT PRIMARY KEY, sha256 TEXT NOT NULL, language TEXT, state TEXT NOT NULL, error TEXT,
                has_entries INTEGER NOT NULL, incomplete INTEGER NOT NULL, bookmark BYTEA NOT NULL,
                description TEXT NOT NULL))",
           "CREATE INDEX contents_by_sha256 ON contents (sha256)",
           "CREATE INDEX contents_incomplete ON contents (id) WHERE incomplete = 1",

           R"(CREATE TABLE items (
                id TEXT PRIMARY KEY, path BYTEA NOT NULL UNIQUE, collection TEXT NOT NULL, language TEXT,
                sidecars BYTEA NOT NULL, stamp TEXT NOT NULL, modified TEXT NOT NULL, content TEXT, state TEXT,
                error TEXT, offline INTEGER NOT NULL))",
           "CREATE INDEX items_by_content ON items (content, offline)",

           R"(CREATE TABLE findings (
                content TEXT NOT NULL, analyser TEXT NOT NULL, ordinal BIGINT NOT NULL, finding TEXT NOT NULL,
                PRIMARY KEY (content, ordinal)))",
           R"(CREATE TABLE views (
                content TEXT NOT NULL, start_ms BIGINT NOT NULL, place TEXT NOT NULL, preview TEXT, vector BYTEA,
                PRIMARY KEY (content, start_ms)))",
           R"(CREATE TABLE entries (
                content TEXT NOT NULL, ordinal BIGINT NOT NULL, place TEXT NOT NULL, whole INTEGER NOT NULL,
                evidence TEXT NOT NULL, meaning BYTEA, look BYTEA, PRIMARY KEY (content, ordinal)))",

           "CREATE TABLE changes (item TEXT PRIMARY KEY, sequence BIGINT NOT NULL UNIQUE)",
           "CREATE TABLE leftovers (sha256 TEXT PRIMARY KEY)",
       }) {
    sql.run(statement);
  }
}

std::optional<std::string> setting(store::Sql& sql, const std::string& name) {
  const auto row = sql.first("SELECT value FROM settings WHERE name = $1", {name});
  return row ? std::optional{row->at<std::string>(0)} : std::nullopt;
}

void set(store::Sql& sql, const std::string& name, const std::string& value) {
  sql.run("INSERT INTO settings VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2", {name, value});
}

std::int64_t count_up(store::Sql& sql, const std::string& counter) {
  const auto* statement =
      "INSERT INTO counters VALUES ($1, 1) ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value";
  return sql.first(statement, {counter})->at<std::int64_t>(0);
}

std::int64_t count(store::Sql& sql, const std::string& counter) {
  const auto row = sql.first("SELECT value FROM counters WHERE name = $1", {counter});
  return row ? row->at<std::int64_t>(0) : 0;
}

std::string random_id() {
  thread_local std::random_device random;
  std::string id;
  for (auto bits = std::uniform_int_distribution<std::uint64_t>{}(random); id.size() < 12; bits >>= 4) {
    id += "0123456789abcdef"[bits & 15];
  }
  return id;
}

}  // namespace pinakes::catalogue
