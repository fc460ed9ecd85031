#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/finding.hpp"
#include "core/pool.hpp"
#include "core/view.hpp"
#include "decode/probe.hpp"
#include "models/inference.hpp"

namespace pinakes::analyse {

/// One file to analyse.
struct Task {
  std::filesystem::path file;
  decode::Probe probe;
  std::vector<std::filesystem::path> sidecars;
  std::set<Analyser> analysers;         ///< Only their findings are given.
  std::optional<std::string> language;  ///< Of the speech; found for each stretch when unset.
  bool traditional = false;             ///< Write Mandarin in traditional characters.
  std::string bookmark;                 ///< From the last batch that was kept; empty to start from the beginning.
};

/// Results that belong together: kept whole, with their bookmark, or not at all.
struct Batch {
  std::vector<Finding> findings;
  std::vector<View> views;
  std::string bookmark;  ///< A task that starts from it gives everything after this batch, and nothing twice.
};

/// Takes results as they come, on the thread that called `analyse`.
class Receiver {
 public:
  virtual ~Receiver() = default;
  virtual void keep(Batch batch) = 0;
  /// From 0 to 1. It comes often, so it must be cheap.
  virtual void progress(double share) = 0;
};

struct Outcome {
  /// Analysers that gave up while the others went on. What they gave before that is incomplete.
  std::map<Analyser, Error> failures;
  /// What the record should say of the file, such as that it ends early.
  std::vector<std::string> warnings;
};

/// The analysers that have something to do for such a file.
[[nodiscard]] std::set<Analyser> analysers_for(const decode::Probe& probe,
                                               const std::vector<std::filesystem::path>& sidecars);

/// Decodes the file once, on this thread, which also reads a video's text, while the other models run on the pool.
/// Throws where the file itself cannot be read, and `Fault::stopped` soon after a stop is requested.
Outcome analyse(const Task& task, models::Inference& inference, Pool& pool, Receiver& receiver,
                const std::stop_token& stop);

}  // namespace pinakes::analyse
