#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "analyse/analyse.hpp"

namespace pinakes::analyse {

/// Reads a PDF, text or Markdown file into `text` findings, or a lone subtitle file into `speech` findings, from the
/// task's bookmark on. Lone telemetry gives none. Returns what the record should say of the file, such as that some
/// pages have no text. Throws `Fault::bad_input` with the cause, or `Fault::stopped`.
[[nodiscard]] std::vector<std::string> read_document(const Task& task, Receiver& receiver, const std::stop_token& stop);

}  // namespace pinakes::analyse
