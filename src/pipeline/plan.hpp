#pragma once

// Which job comes next for an item or a content. Each function saves what it changes, in the caller's transaction.

#include "catalogue/contents.hpp"
#include "catalogue/items.hpp"
#include "jobs/job.hpp"

namespace pinakes::pipeline {

/// The weight of one video's analysis, where that of most jobs is 1.
constexpr int video_weight = 7;

/// The key in `missing` for the text model's part.
constexpr auto meaning_part = "meaning";

void queue_prepare(store::Sql& sql, catalogue::Item& item, jobs::Urgency urgency);
void queue_index(store::Sql& sql, catalogue::Item& item, jobs::Urgency urgency);

/// Queues the analysis of a content, or its cataloguing if no analyser is pending.
void queue_content(store::Sql& sql, catalogue::Content& content, jobs::Urgency urgency, int failures = 0);

/// Has these analysers run again from the start, and the record made again. A failed content waits for `retry`.
void redo(store::Sql& sql, catalogue::Content& content, const std::set<Analyser>& analysers, jobs::Urgency urgency);

/// Makes a dead job's subject say why it failed.
void mark_failed(store::Sql& sql, const jobs::Job& job, const std::string& error);

/// Queues the dead jobs, and the analysers that records were made without. Returns the items concerned.
[[nodiscard]] std::vector<catalogue::Item> retry(store::Sql& sql, jobs::Urgency urgency);

/// For an item whose file is gone: it goes offline or, if nothing was ever learnt of it, is removed.
void mark_missing(store::Sql& sql, catalogue::Item& item);

/// Gives an item another content or none, and frees its old one unless another item has it.
void give_content(store::Sql& sql, catalogue::Item& item, std::optional<std::string> content);
void remove_item(store::Sql& sql, catalogue::Item item);

}  // namespace pinakes::pipeline
