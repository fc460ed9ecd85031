#pragma once

// Loads a model of any family that can fill a role. Each throws `Fault::bad_input` for a model of another family, and
// for one that gives the wrong answer to a built-in example when it is first loaded.

#include <memory>

#include "core/pool.hpp"
#include "models/roles.hpp"
#include "models/source.hpp"

namespace pinakes::models {

[[nodiscard]] std::unique_ptr<SpeechModel> load_speech(const Source& source, Pool& pool);
[[nodiscard]] std::unique_ptr<TextModel> load_text(const Source& source);
[[nodiscard]] std::unique_ptr<PictureModel> load_picture(const Source& source);
[[nodiscard]] std::unique_ptr<ObjectModel> load_objects(const Source& source);

}  // namespace pinakes::models
