#pragma once

#include <boost/describe/enum.hpp>

#include "models/roles.hpp"

namespace pinakes::models {

BOOST_DEFINE_ENUM_CLASS(Role, speech, text, picture, objects, ocr)

/// The port to a library's models. Each is fetched and loaded when first asked for, which may throw, and then stays
/// valid for as long as this does. Safe from any thread; a caller waits only for the role that it asks for.
class Inference {
 public:
  virtual ~Inference() = default;
  virtual const SpeechModel& speech() = 0;
  virtual const TextModel& text() = 0;
  virtual const PictureModel& picture() = 0;
  virtual const ObjectModel& objects() = 0;
  virtual const OcrModel& ocr() = 0;
};

}  // namespace pinakes::models
