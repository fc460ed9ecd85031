#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/record.hpp"
#include "decode/probe.hpp"
#include "store/blobs.hpp"
#include "store/database.hpp"

namespace pinakes::catalogue {

struct Description {
  decode::Probe probe;
  std::set<Analyser> analysers;  ///< All that apply.
  std::set<Analyser> pending;    ///< Those that have still to run.
  /// Why, for each analyser (or `meaning`, the text model's part) that the record was made without.
  std::map<std::string, std::string> missing;
  std::vector<std::string> warnings;
  std::vector<std::string> tags;
};
BOOST_DESCRIBE_STRUCT(Description, (), (probe, analysers, pending, missing, warnings, tags))

/// The bytes of a file with all else that its findings depend on: its sidecars and its stated language. It owns the
/// findings, so identical files are analysed once.
struct Content : Description {
  std::string id;
  std::string sha256;  ///< Of the main file alone.
  std::optional<std::string> language;
  State state = State::analysing;
  std::optional<std::string> error;
  bool has_entries = false;
  std::string bookmark;  ///< How far the pending analysers have come.
};

void save(store::Sql& sql, const Content& content);
[[nodiscard]] std::optional<Content> content_with_id(store::Sql& sql, const std::string& id);

// Each of these gives ids.
[[nodiscard]] std::vector<std::string> contents_with_sha256(store::Sql& sql, const std::string& sha256);
[[nodiscard]] std::vector<std::string> incomplete_contents(store::Sql& sql);
[[nodiscard]] std::vector<std::string> all_contents(store::Sql& sql);

/// Removes a content and all it owns, if no item has it, and says whether it did. Its previews wait for `sweep`.
bool free_content(store::Sql& sql, const std::string& id);

/// The key of the preview that starts at a place. Contents with the same main file share their previews.
[[nodiscard]] std::string preview_key(const std::string& sha256, const Place& at);

/// Has the next `sweep` remove a file's previews, unless a content has that file by then.
void leave_previews(store::Sql& sql, const std::string& sha256);
/// Removes the previews that were left.
void sweep(store::Database& database, store::Blobs& blobs);

}  // namespace pinakes::catalogue
