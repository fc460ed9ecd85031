#pragma once

// Each throws `Fault::bad_input` for a model that misreads a built-in example when it is first loaded.

#include <memory>

#include "models/roles.hpp"
#include "models/source.hpp"

namespace pinakes::models {

/// PP-OCR's two networks. On the hub they are two repositories; a folder that holds both is given twice.
[[nodiscard]] std::unique_ptr<OcrModel> load_paddle_ocr(const Source& finder, const Source& reader);
[[nodiscard]] std::unique_ptr<OcrModel> load_tesseract();

}  // namespace pinakes::models
