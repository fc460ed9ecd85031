#include "models/runtime/transformer.hpp"

#include "core/error.hpp"

namespace pinakes::models {

AttentionNames projections_of(const std::string& module, const std::string& norm) {
  return {norm, module + ".q_proj", module + ".k_proj", module + ".v_proj", module + ".out_proj"};
}

Transformer::Transformer(Layers& layers, const Style& style) : layers_{layers}, style_{style} {
  if (style.heads < 1 || style.width % style.heads != 0) {
    throw Error{Fault::bad_input, "a model {} wide cannot have {} heads", style.width, style.heads};
  }
  heads_ = {static_cast<std::size_t>(style.heads), static_cast<std::size_t>(style.width / style.heads)};
}

Value Transformer::part(const Value& x, const std::string& norm_name, const Mix& inner, const std::string& output) {
  const auto sum = layers_.linear(inner(style_.norm_first ? norm(x, norm_name) : x), output, {.residual = x});
  return style_.norm_first ? sum : norm(sum, norm_name);
}

Value Transformer::attention(const Value& x, const std::string& block, const AttentionNames& names, const Mix& mix) {
  return part(x, block + names.norm, mix, block + names.output);
}

Value Transformer::self_attention(const Value& x, const std::string& block, const AttentionNames& names,
                                  const Value& positions) {
  return attention(x, block, names, [&](const Value& input) {
    const auto placed = positions.empty() ? input : layers_.op("Add", {input, positions});
    return layers_.attention(layers_.linear(placed, block + names.query), memory(placed, input, block, names), heads_);
  });
}

Value Transformer::feed_forward(const Value& x, const std::string& block, const FeedForwardNames& names) {
  const auto expand = [&](const Value& input) {
    return layers_.linear(input, block + names.expand, {style_.activation});
  };
  return part(x, block + names.norm, expand, block + names.contract);
}

Value Transformer::memory(const Value& for_keys, const Value& for_values, const std::string& block,
                          const AttentionNames& names) {
  return layers_.memory(layers_.linear(for_keys, block + names.key), layers_.linear(for_values, block + names.value),
                        heads_);
}

}  // namespace pinakes::models
