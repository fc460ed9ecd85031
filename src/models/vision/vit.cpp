// A ViT classifier: scene labels, and its class token as the picture's vector.

#include "models/runtime/config.hpp"
#include "models/vision/patches.hpp"
#include "models/vision/picture_families.hpp"
#include "models/vision/pixels.hpp"

namespace pinakes::models {
namespace {

Session network_of(const Config& config, const std::shared_ptr<Weights>& weights, int side) {
  const AttentionNames attention{"layernorm_before", "attention.attention.query", "attention.attention.key",
                                 "attention.attention.value", "attention.output.dense"};
  const auto style = config.bert_style("", "gelu", 1e-12F);
  Layers layers{weights};
  Transformer transformer{layers, style};
  const auto rows_of = [&](const std::string& name) {
    return layers.op("Reshape", {layers.parameter(name), layers.integers({-1, style.width})});
  };
  const auto patches = embed_patches(layers, layers.input("pixels", 3), "embeddings.patch_embeddings.projection", side,
                                     config.get("patch_size", 16));
  auto x = layers.op("Concat", {rows_of("embeddings.cls_token"), patches}, {{"axis", 0}});
  x = layers.op("Add", {x, rows_of("embeddings.position_embeddings")});
  const int depth = config.get("num_hidden_layers", 12);
  for (int i = 0; i < depth; ++i) {
    const auto block = std::format("encoder.layer.{}.", i);
    x = transformer.self_attention(x, block, attention);
    // Only the class token is used after the last block.
    if (i == depth - 1) x = layers.op("Gather", {x, layers.integers({0})});
    x = transformer.feed_forward(x, block, {"layernorm_after", "intermediate.dense", "output.dense"});
  }
  x = transformer.norm(x, "layernorm");
  return layers.finish({x, layers.linear(x, "classifier")});
}

class Vit final : public PictureModel {
 public:
  Vit(const Source& source, const std::shared_ptr<Weights>& weights) : Vit{source, {source, "config.json"}, weights} {}

  [[nodiscard]] Sight see(const Image& image) const override {
    const auto outputs = network_.run({{"pixels", pixels_.of(image, {side_, side_}), {side_, side_, 3}}});
    Sight sight{{std::from_range, outputs[0].values}, likeliest({std::from_range, outputs[1].values}, labels_)};
    normalise(sight.vector);
    return sight;
  }

  [[nodiscard]] std::optional<Vector> imagine(std::string_view) const override { return std::nullopt; }

  [[nodiscard]] bool prove() const { return sees_the_example(*this, labels_); }

 private:
  Vit(const Source& source, const Config& config, const std::shared_ptr<Weights>& weights)
      : side_{config.get("image_size", 224)},
        pixels_{source, {{0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}}},
        labels_{config.names_by_number("id2label")},
        network_{network_of(config, weights, side_)} {}

  int side_;
  Pixels pixels_;
  std::vector<std::string> labels_;
  Session network_;
};

}  // namespace

std::unique_ptr<PictureModel> load_vit(const Source& source, Proof proof) { return load_proved<Vit>(source, proof); }

}  // namespace pinakes::models
