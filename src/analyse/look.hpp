#pragma once

#include "analyse/senses.hpp"

namespace pinakes::analyse {

/// The picture and objects models at work on one picture or frame.
class Look {
 public:
  /// Starts whichever of the two is active.
  Look(Senses& senses, const Senses::SharedImage& image, Size full_size);

  [[nodiscard]] bool ready() const;
  /// These wait for their model, and give nothing where it is not active.
  [[nodiscard]] models::Sight sight(Senses& senses) const;
  /// With boxes in the full-size picture.
  [[nodiscard]] std::vector<models::Detection> objects(Senses& senses) const;

 private:
  Size size_;
  Box part_;  ///< What the models are shown: black bars would only make the rest smaller.
  Size full_size_;
  std::shared_future<models::Sight> sight_;
  std::shared_future<std::vector<models::Detection>> objects_;
};

/// To three decimals, as times and confidences are recorded.
[[nodiscard]] double rounded(double value);
[[nodiscard]] Place during(TimeSpan span);

[[nodiscard]] std::vector<Finding> scene_findings(const models::Sight& sight, const Place& at);
[[nodiscard]] Finding object_finding(const models::Detection& object, Place at);
[[nodiscard]] Finding text_finding(const models::TextLine& line, Box box, Place at);

inline constexpr int preview_side = 480;

}  // namespace pinakes::analyse
