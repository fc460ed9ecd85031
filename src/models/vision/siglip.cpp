// SigLIP 2 at a fixed resolution: pictures and descriptions in one space.

#include <cmath>

#include "models/runtime/config.hpp"
#include "models/tokens/tokenizer.hpp"
#include "models/vision/patches.hpp"
#include "models/vision/picture_families.hpp"
#include "models/vision/pixels.hpp"
#include "models/vision/scene_names.hpp"

namespace pinakes::models {
namespace {

Transformer::Style style_of(const Config& config, const std::string& tower) {
  return config.bert_style(tower + "_config/", "gelu_pytorch_tanh", 1e-6F);
}

Value encode(Transformer& transformer, Value x, const Config& config, const std::string& tower) {
  for (int i = 0; i < config.get(tower + "_config/num_hidden_layers", 12); ++i) {
    const auto block = std::format("{}_model.encoder.layers.{}.", tower, i);
    x = transformer.self_attention(x, block, projections_of("self_attn", "layer_norm1"));
    x = transformer.feed_forward(x, block, {"layer_norm2", "mlp.fc1", "mlp.fc2"});
  }
  return x;
}

/// A learnt probe attends to the patches. Its three projections are stored as one matrix.
Value pool(Layers& layers, Transformer& transformer, const Value& patches) {
  const std::string head = "vision_model.head.";
  auto& weights = layers.weights();
  const auto project = [&](const Value& x, std::size_t third) {
    const auto third_of = [&](const std::string& name) {
      const auto whole = weights.original(head + name).values;
      return std::vector<float>{std::from_range, std::span{whole}.subspan(whole.size() / 3 * third, whole.size() / 3)};
    };
    return layers.linear(x, weights.packed(std::format("{}projection{}", head, third), [&] {
      return Dense{third_of("attention.in_proj_weight"), third_of("attention.in_proj_bias")};
    }));
  };
  const auto probe = layers.op("Reshape", {layers.parameter(head + "probe"), layers.integers({1, -1})});
  const auto memory = layers.memory(project(patches, 1), project(patches, 2), transformer.heads());
  const auto pooled =
      layers.linear(layers.attention(project(probe, 0), memory, transformer.heads()), head + "attention.out_proj");
  return transformer.feed_forward(pooled, head, {"layernorm", "mlp.fc1", "mlp.fc2"});
}

Session picture_tower(const Config& config, const std::shared_ptr<Weights>& weights, int side) {
  Layers layers{weights};
  Transformer transformer{layers, style_of(config, "vision")};
  auto x = embed_patches(layers, layers.input("pixels", 3), "vision_model.embeddings.patch_embedding", side,
                         config.get("vision_config/patch_size", 16));
  x = layers.op("Add", {x, layers.parameter("vision_model.embeddings.position_embedding.weight")});
  x = transformer.norm(encode(transformer, x, config, "vision"), "vision_model.post_layernorm");
  return layers.finish({pool(layers, transformer, x)});
}

Session text_tower(const Config& config, const std::shared_ptr<Weights>& weights) {
  Layers layers{weights};
  Transformer transformer{layers, style_of(config, "text")};
  auto x = layers.op("Add",
                     {layers.input("tokens", 2), layers.parameter("text_model.embeddings.position_embedding.weight")});
  x = layers.op("Gather", {encode(transformer, x, config, "text"), layers.integers({-1})});
  return layers.finish({layers.linear(transformer.norm(x, "text_model.final_layer_norm"), "text_model.head")});
}

Vector unit_vector(const std::vector<Output>& outputs) {
  Vector vector{std::from_range, outputs.front().values};
  normalise(vector);
  return vector;
}

class Siglip final : public PictureModel {
 public:
  Siglip(const Source& source, const std::shared_ptr<Weights>& weights)
      : Siglip{source, {source, "config.json"}, weights} {}

  [[nodiscard]] Sight see(const Image& image) const override {
    auto vector = unit_vector(pictures_.run({{"pixels", pixels_.of(image, {side_, side_}), {side_, side_, 3}}}));
    std::vector<float> logits;
    logits.reserve(scenes_.size());
    for (std::int64_t i = 0; i < std::ssize(scenes_); ++i)
      logits.push_back(sharpness_ * dot(vector, scene_vectors_.row(i).floats()));
    return {std::move(vector), likeliest(std::move(logits), scenes_)};
  }

  [[nodiscard]] std::optional<Vector> imagine(std::string_view description) const override {
    // It was trained on texts padded to the full length, with no mask, and is read from the last position.
    auto ids = tokenizer_->encode(description, length_);
    ids.resize(length_, padding_);
    std::vector<float> tokens;
    for (const auto id : ids) tokens.append_range(words_.row(id).floats());
    return unit_vector(texts_.run({{"tokens", tokens, {length_, words_.shape.at(1)}}}));
  }

  [[nodiscard]] bool prove() const { return sees_the_example(*this, scenes_); }

 private:
  Siglip(const Source& source, const Config& config, const std::shared_ptr<Weights>& weights)
      : side_{config.get("vision_config/image_size", 224)},
        length_{config.get("text_config/max_position_embeddings", 64)},
        pixels_{source, {{0.5F, 0.5F, 0.5F}, {0.5F, 0.5F, 0.5F}}},
        tokenizer_{load_tokenizer(source)},
        pictures_{picture_tower(config, weights, side_)},
        texts_{text_tower(config, weights)},
        words_{weights->table("text_model.embeddings.token_embedding.weight")},
        sharpness_{std::exp(weights->floats("logit_scale").floats().at(0))},
        scene_vectors_{weights->floats("scenes", [&] { return describe_scenes(); })} {}

  [[nodiscard]] Tensor describe_scenes() const {
    std::vector<float> vectors;
    for (const auto& scene : scenes_) vectors.append_range(*imagine(std::format("this is a photo of {}.", scene)));
    return {{std::ssize(scenes_), std::ssize(vectors) / std::ssize(scenes_)}, vectors};
  }

  /// The id of `<pad>` in Gemma's vocabulary. The config's own `pad_token_id` is left over from the first SigLIP.
  static constexpr std::int32_t padding_ = 0;

  int side_;
  int length_;
  Pixels pixels_;
  std::unique_ptr<Tokenizer> tokenizer_;
  Session pictures_;
  Session texts_;
  StoredTensor words_;
  float sharpness_;
  std::vector<std::string> scenes_ = scene_names();
  StoredTensor scene_vectors_;
};

}  // namespace

std::unique_ptr<PictureModel> load_siglip(const Source& source, Proof proof) {
  return load_proved<Siglip>(source, proof);
}

}  // namespace pinakes::models
