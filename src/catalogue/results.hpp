#pragma once

// What the stages make of a content: findings, views and entries.

#include <span>
#include <string>
#include <vector>

#include "core/entry.hpp"
#include "core/view.hpp"
#include "store/database.hpp"

namespace pinakes::catalogue {

/// What tells one of a content's views from the others.
[[nodiscard]] std::int64_t start_ms(const Place& at);

void add_findings(store::Sql& sql, const std::string& content, std::span<const Finding> findings);
/// In the order of play or of reading.
[[nodiscard]] std::vector<Finding> findings_of(store::Sql& sql, const std::string& content);

/// A stored view has its preview's key in place of the JPEG. What it lacks is kept from the view it replaces.
void add_views(store::Sql& sql, const std::string& content, std::span<const View> views);
[[nodiscard]] std::vector<View> views_of(store::Sql& sql, const std::string& content);

/// Drops what an analyser gave: its findings and its part of the views.
void drop_results(store::Sql& sql, const std::string& content, Analyser analyser);
void copy_results(store::Sql& sql, const std::string& from_content, const std::string& to_content);

void replace_entries(store::Sql& sql, const std::string& content, std::span<const Entry> entries);
[[nodiscard]] std::vector<Entry> entries_of(store::Sql& sql, const std::string& content);

/// Drop one model's vectors from every entry in the library.
void drop_meanings(store::Sql& sql);
void drop_looks(store::Sql& sql);

}  // namespace pinakes::catalogue
