#include "analyse/look.hpp"

#include <cmath>

#include "analyse/bars.hpp"
#include "core/boxes.hpp"

namespace pinakes::analyse {

Look::Look(Senses& senses, const Senses::SharedImage& image, Size full_size)
    : size_{image->size}, part_{within_bars(*image)}, full_size_{full_size} {
  const auto part = part_ == all_of(size_) ? image : std::make_shared<const Image>(cropped(*image, part_));
  senses.attempt(Analyser::objects, [&] { objects_ = senses.detect(part); });
  senses.attempt(Analyser::scenes, [&] { sight_ = senses.see(part); });
}

bool Look::ready() const {
  const auto over = [](const auto& run) {
    return !run.valid() || run.wait_for(std::chrono::seconds{0}) == std::future_status::ready;
  };
  return over(sight_) && over(objects_);
}

models::Sight Look::sight(Senses& senses) const {
  models::Sight sight;
  senses.attempt(Analyser::scenes, [&] { sight = senses.await(sight_); });
  return sight;
}

std::vector<models::Detection> Look::objects(Senses& senses) const {
  std::vector<models::Detection> objects;
  senses.attempt(Analyser::objects, [&] { objects = senses.await(objects_); });
  for (auto& [label, box] : objects) {
    box = rescaled({part_.x + box.x, part_.y + box.y, box.width, box.height}, size_, full_size_);
  }
  return objects;
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

Place during(TimeSpan span) { return {.start = rounded(span.start), .end = rounded(span.end)}; }

std::vector<Finding> scene_findings(const models::Sight& sight, const Place& at) {
  constexpr float least_confidence = 0.005F;
  std::vector<Finding> findings;
  for (const auto& [name, confidence] : sight.labels) {
    if (confidence < least_confidence) continue;
    findings.push_back({FindingType::scene, Analyser::scenes, at, name, rounded(confidence)});
  }
  return findings;
}

Finding object_finding(const models::Detection& object, Place at) {
  at.box = object.box;
  return {FindingType::object, Analyser::objects, at, object.label.name, rounded(object.label.confidence)};
}

Finding text_finding(const models::TextLine& line, Box box, Place at) {
  at.box = box;
  return {FindingType::screen_text, Analyser::screen_text, at, line.text, rounded(line.confidence)};
}

}  // namespace pinakes::analyse
