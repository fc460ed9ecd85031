#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "models/hub/hub.hpp"
#include "models/pins.hpp"
#include "models/source.hpp"

namespace pinakes::models {

/// The one model that is built in, and so has no files.
constexpr std::string_view tesseract_name = "tesseract";

/// Pins a folder, a hub name, or hub names joined by "+".
[[nodiscard]] Pin pin_of(const std::string& name, const Hub& hub);

/// The files of a pinned model: one source for each of its hub names, or its folder.
[[nodiscard]] std::vector<std::unique_ptr<Source>> sources_of(const Pin& pin, const Hub& hub);

/// Gives `load` each of `names` in turn, until one is neither refused nor faulty, and says why it passed any over.
/// Any other fault, such as the network's, is thrown: it must not leave a library with a lesser model for good.
[[nodiscard]] Pin first_usable(const std::vector<std::string>& names, const Hub& hub,
                               const std::function<void(const Pin&)>& load);

}  // namespace pinakes::models
