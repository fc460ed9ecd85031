#pragma once

#include <filesystem>
#include <string_view>

#include "models/roles.hpp"

namespace pinakes::models {

/// Has the model read a built-in line of English and Chinese, unless `certificate` says that it once did, and then
/// writes that file. Throws `Fault::bad_input` for a model that misreads it.
void prove_reading(const OcrModel& model, std::string_view name, const std::filesystem::path& certificate);

}  // namespace pinakes::models
