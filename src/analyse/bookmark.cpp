#include "analyse/bookmark.hpp"

#include "core/json.hpp"

namespace pinakes::analyse {

struct StoredFailure {
  Analyser analyser{};
  int fault = 0;
  std::string message;
};
BOOST_DESCRIBE_STRUCT(StoredFailure, (), (analyser, fault, message))

struct StoredBookmark : Bookmark {
  std::vector<StoredFailure> failures;
  std::vector<std::string> warnings;
};
BOOST_DESCRIBE_STRUCT(StoredBookmark, (),
                      (shots, captions, heard_until, cues_given, decoded_until, finished, failures, warnings))

Bookmark Bookmark::read(const std::string& text) {
  if (text.empty()) return {};
  auto stored = from_json<StoredBookmark>(text);
  stored.outcome.warnings = stored.warnings;
  for (const auto& [analyser, fault, message] : stored.failures) {
    stored.outcome.failures.emplace(analyser, Error{static_cast<Fault>(fault), "{}", message});
  }
  return stored;
}

std::string Bookmark::written() const {
  StoredBookmark stored{*this, {}, outcome.warnings};
  for (const auto& [analyser, error] : outcome.failures) {
    stored.failures.push_back({analyser, std::to_underlying(error.fault()), error.what()});
  }
  return to_json(stored);
}

}  // namespace pinakes::analyse
