#pragma once

// The four stages. Each does its slow work outside any transaction, and returns what is to be written.

#include <atomic>
#include <functional>
#include <stop_token>

#include "jobs/job.hpp"
#include "models/inference.hpp"
#include "pipeline/storage.hpp"

namespace pinakes::pipeline {

/// What every job in a worker shares.
struct Workshop {
  const Storage& storage;
  models::Inference& inference;
  Pool& pool;
  /// Starts loading a model that will soon be needed, without waiting for it.
  std::function<void(models::Role)> warm;
};

/// One attempt at a job.
struct Run {
  jobs::Job job;
  std::stop_source stop;
  std::atomic<double> progress = 0;
};

/// Writes a job's results and queues its follow-ups, in the transaction that completes it.
using Commit = std::move_only_function<void(store::Sql&, jobs::Urgency)>;

/// Probes and hashes an item's file, and gives it its content.
[[nodiscard]] Commit prepare_item(const Workshop& workshop, Run& run);
/// Runs a content's pending analysers. A recording's findings are kept as they come.
[[nodiscard]] Commit analyse_content(const Workshop& workshop, Run& run);
/// Makes a content's tags and entries from its findings.
[[nodiscard]] Commit catalogue_content(const Workshop& workshop, Run& run);
/// Puts an item in the change log, from when on it is found.
[[nodiscard]] Commit index_item(const Workshop& workshop, Run& run);

}  // namespace pinakes::pipeline
