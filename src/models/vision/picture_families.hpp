#pragma once

#include "models/families.hpp"

namespace pinakes::models {

[[nodiscard]] std::unique_ptr<PictureModel> load_vit(const Source& source, Proof proof);
[[nodiscard]] std::unique_ptr<PictureModel> load_siglip(const Source& source, Proof proof);

}  // namespace pinakes::models
