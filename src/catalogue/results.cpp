#include "catalogue/results.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "catalogue/stored.hpp"

namespace pinakes::catalogue {
namespace {

std::optional<store::Bytes> bytes_of(const Vector& vector) {
  if (vector.empty()) return std::nullopt;
  return store::Bytes{{reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float)}};
}

Vector vector_in(const store::Row& row, std::size_t column) {
  const auto bytes = row.at<std::string>(column);
  Vector vector(bytes.size() / sizeof(float));
  if (!vector.empty()) std::memcpy(vector.data(), bytes.data(), vector.size() * sizeof(float));
  return vector;
}

Place place_in(const store::Row& row) { return Stored<Place>::read(row.at<std::string>(0)); }

}  // namespace

std::int64_t start_ms(const Place& at) { return std::llround(at.start.value_or(0) * 1000); }

void add_findings(store::Sql& sql, const std::string& content, std::span<const Finding> findings) {
  auto ordinal = sql.first("SELECT MAX(ordinal) FROM findings WHERE content = $1", {content})->at<std::int64_t>(0);
  for (const auto& finding : findings) {
    sql.run("INSERT INTO findings VALUES ($1, $2, $3, $4)",
            {content, finding.by, ++ordinal, Stored<Finding>::write(finding)});
  }
}

std::vector<Finding> findings_of(store::Sql& sql, const std::string& content) {
  std::vector<Finding> findings;
  for (const auto& row : sql.run("SELECT finding FROM findings WHERE content = $1 ORDER BY ordinal", {content})) {
    findings.push_back(Stored<Finding>::read(row.at<std::string>(0)));
  }
  // At one place, each analyser's own order holds, such as the reading order of the lines in a picture.
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    return std::tuple{finding.at.start, finding.at.page, finding.at.offset, finding.by};
  });
  return findings;
}

void add_views(store::Sql& sql, const std::string& content, std::span<const View> views) {
  for (const auto& view : views) {
    sql.run(
        "INSERT INTO views VALUES ($1, $2, $3, NULLIF($4, ''), $5) ON CONFLICT (content, start_ms) DO UPDATE SET "
        "place = $3, preview = COALESCE(excluded.preview, views.preview), vector = COALESCE($5, views.vector)",
        {content, start_ms(view.at), Stored<Place>::write(view.at), view.preview, bytes_of(view.vector)});
  }
}

std::vector<View> views_of(store::Sql& sql, const std::string& content) {
  std::vector<View> views;
  for (const auto& row :
       sql.run("SELECT place, vector, preview FROM views WHERE content = $1 ORDER BY start_ms", {content})) {
    views.push_back({place_in(row), vector_in(row, 1), row.at<std::string>(2)});
  }
  return views;
}

void drop_results(store::Sql& sql, const std::string& content, Analyser analyser) {
  sql.run("DELETE FROM findings WHERE content = $1 AND analyser = $2", {content, analyser});
  if (analyser == Analyser::scenes) sql.run("UPDATE views SET vector = NULL WHERE content = $1", {content});
  if (analyser == Analyser::shots) sql.run("UPDATE views SET preview = NULL WHERE content = $1", {content});
  sql.run("DELETE FROM views WHERE content = $1 AND vector IS NULL AND preview IS NULL", {content});
}

void copy_results(store::Sql& sql, const std::string& from_content, const std::string& to_content) {
  sql.run("INSERT INTO findings SELECT $2, analyser, ordinal, finding FROM findings WHERE content = $1",
          {from_content, to_content});
  sql.run("INSERT INTO views SELECT $2, start_ms, place, preview, vector FROM views WHERE content = $1",
          {from_content, to_content});
}

void replace_entries(store::Sql& sql, const std::string& content, std::span<const Entry> entries) {
  sql.run("DELETE FROM entries WHERE content = $1", {content});
  for (std::int64_t ordinal = 0; const auto& entry : entries) {
    sql.run("INSERT INTO entries VALUES ($1, $2, $3, $4, $5, $6, $7)",
            {content, ++ordinal, Stored<Place>::write(entry.at), entry.whole,
             Stored<std::vector<Evidence>>::write(entry.evidence), bytes_of(entry.meaning), bytes_of(entry.look)});
  }
}

std::vector<Entry> entries_of(store::Sql& sql, const std::string& content) {
  const auto* statement =
      "SELECT place, whole, evidence, meaning, look FROM entries WHERE content = $1 ORDER BY ordinal";
  std::vector<Entry> entries;
  for (const auto& row : sql.run(statement, {content})) {
    entries.push_back({.at = place_in(row),
                       .whole = row.at<bool>(1),
                       .evidence = Stored<std::vector<Evidence>>::read(row.at<std::string>(2)),
                       .meaning = vector_in(row, 3),
                       .look = vector_in(row, 4)});
  }
  return entries;
}

void drop_meanings(store::Sql& sql) { sql.run("UPDATE entries SET meaning = NULL WHERE meaning IS NOT NULL"); }

void drop_looks(store::Sql& sql) { sql.run("UPDATE entries SET look = NULL WHERE look IS NOT NULL"); }

}  // namespace pinakes::catalogue
