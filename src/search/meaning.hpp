#pragma once

// A sentence model's cosines say which text is nearer, but not whether any is near: gibberish lies close to every short
// text, and some models put all texts above 0.7. So an entry's `meaning` is stored in a form whose dot product with a
// query is about 0 for an unrelated text and 1 for the same one, and is lower the more the query is like gibberish.

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "models/roles.hpp"

namespace pinakes::search {

/// What to multiply entries' `meaning` by.
[[nodiscard]] Vector sought_meaning(const models::TextModel& model, std::string_view query);

/// A text's own vector, for `Lens::focused`.
[[nodiscard]] Vector plain_meaning(const models::TextModel& model, std::string_view text);

/// What this process has learnt of one sentence model. Safe from any thread.
class Lens {
 public:
  /// The same as last time, if the model is.
  [[nodiscard]] static std::shared_ptr<Lens> of(const models::TextModel& model);

  Lens(const models::TextModel& model, Vector signature);

  /// A sum of plain meanings, in the form that entries keep. It has one dimension more, for a constant.
  [[nodiscard]] Vector focused(Vector plain) const;

  /// The plain meaning of a text that recurs, which the model is asked for only once.
  [[nodiscard]] Vector label(const models::TextModel& model, const std::string& text);

 private:
  Vector signature_;
  Vector gibberish_;
  float unrelated_ = 0;
  float same_ = 1;
  std::mutex mutex_;
  std::map<std::string, Vector> labels_;
};

}  // namespace pinakes::search
