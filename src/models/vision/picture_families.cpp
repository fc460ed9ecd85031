#include "models/vision/picture_families.hpp"

#include "models/runtime/config.hpp"

namespace pinakes::models {

std::unique_ptr<PictureModel> load_picture(const Source& source, Proof proof) {
  const auto type = Config{source, "config.json"}.get<std::string>("model_type", "");
  if (type == "vit") return load_vit(source, proof);
  if (type == "siglip") return load_siglip(source, proof);
  wrong_family(source, "a ViT classifier, or SigLIP 2 at a fixed resolution");
}

}  // namespace pinakes::models
