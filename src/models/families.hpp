#pragma once

// Loads a model of any family that can fill a role. Each throws `Fault::bad_input` for a model of another family, and
// for one that gives the wrong answer to a built-in example when it is first loaded.

#include <memory>

#include "core/pool.hpp"
#include "models/roles.hpp"
#include "models/source.hpp"

namespace pinakes::models {

/// Only tests skip the proof, for models with random weights. What was not proved is not cached.
enum class Proof { required, skipped };

[[nodiscard]] std::unique_ptr<SpeechModel> load_speech(const Source& source, Pool& pool, Proof proof = Proof::required);
[[nodiscard]] std::unique_ptr<TextModel> load_text(const Source& source, Proof proof = Proof::required);
[[nodiscard]] std::unique_ptr<PictureModel> load_picture(const Source& source, Proof proof = Proof::required);
[[nodiscard]] std::unique_ptr<ObjectModel> load_objects(const Source& source, Proof proof = Proof::required);

}  // namespace pinakes::models
