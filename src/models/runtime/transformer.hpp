#pragma once

#include <functional>
#include <string>

#include "models/runtime/layers.hpp"

namespace pinakes::models {

/// What a family calls the weights of one part of a block, after the block's own prefix.
struct AttentionNames {
  std::string norm, query, key, value, output;
};

struct FeedForwardNames {
  std::string norm, expand, contract;
};

/// The names used by Whisper, DETR and SigLIP: `module.q_proj` and so on.
[[nodiscard]] AttentionNames projections_of(const std::string& module, const std::string& norm);

/// The transformer block that every family is made of.
class Transformer {
 public:
  struct Style {
    int width = 0;
    int heads = 0;
    Activation activation = Activation::gelu;
    float epsilon = 1e-5F;
    /// Whether each part normalises its input, or else its sum with that input.
    bool norm_first = true;
  };

  /// Makes what the attention's output layer takes, from the part's input.
  using Mix = std::function<Value(const Value&)>;

  Transformer(Layers& layers, const Style& style);

  [[nodiscard]] kernels::Heads heads() const { return heads_; }

  Value attention(const Value& x, const std::string& block, const AttentionNames& names, const Mix& mix);
  /// Every position attends to every other. `positions`, if given, is added to the queries' and keys' input.
  Value self_attention(const Value& x, const std::string& block, const AttentionNames& names,
                       const Value& positions = {});
  Value feed_forward(const Value& x, const std::string& block, const FeedForwardNames& names);

  Value memory(const Value& for_keys, const Value& for_values, const std::string& block, const AttentionNames& names);
  Value norm(const Value& x, const std::string& name) { return layers_.layer_norm(x, name, style_.epsilon); }

 private:
  Value part(const Value& x, const std::string& norm_name, const Mix& inner, const std::string& output);

  Layers& layers_;
  Style style_;
  kernels::Heads heads_;
};

}  // namespace pinakes::models
