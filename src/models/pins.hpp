#pragma once

#include <boost/describe/class.hpp>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/pool.hpp"
#include "models/inference.hpp"

namespace pinakes::models {

/// The model that a library uses for a role.
struct Pin {
  std::string name;      ///< A hub name (OCR's two are joined by "+"), an absolute folder, or "tesseract".
  std::string revision;  ///< The hub's commit for each name; empty for the others.

  bool operator==(const Pin&) const = default;
};
BOOST_DESCRIBE_STRUCT(Pin, (), (name, revision))

/// Where a library keeps its pins. Called from any thread.
class Pins {
 public:
  virtual ~Pins() = default;
  [[nodiscard]] virtual std::optional<Pin> get(Role role) = 0;
  /// Keeps `pin` unless the role has one by now, and returns the one that holds.
  virtual Pin settle(Role role, const Pin& pin) = 0;
};

struct Download {
  std::string model;
  std::string file;
  std::int64_t bytes_done = 0;
  std::int64_t bytes_total = 0;
};
BOOST_DESCRIBE_STRUCT(Download, (), (model, file, bytes_done, bytes_total))

using OnDownload = std::function<void(const Download&)>;

/// A role's default models, the best first.
[[nodiscard]] std::vector<std::string> defaults_for(Role role);

/// Fetches, loads and proves the model that a user named for a role, and returns its pin.
[[nodiscard]] Pin try_model(Role role, const std::string& name, Pool& pool, const OnDownload& on_download);

/// Whether a `picture` model places descriptions among its pictures, as SigLIP does, or only classifies. It reads one
/// small cached file and loads nothing.
[[nodiscard]] bool understands_text(const Pin& picture);

/// Runs models in this process. A role with no pin takes `$PINAKES_MODEL_<ROLE>`, or else the best default to be had.
/// A role that failed to load fails at once, in the same way, for a few seconds afterwards.
[[nodiscard]] std::unique_ptr<Inference> local_inference(Pins& pins, Pool& pool, OnDownload on_download);

}  // namespace pinakes::models
