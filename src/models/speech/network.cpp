#include "models/speech/network.hpp"

#include "models/speech/spectrum.hpp"

namespace pinakes::models::whisper {
namespace {

const auto among_themselves = projections_of("self_attn", "self_attn_layer_norm");
const auto to_sound = projections_of("encoder_attn", "encoder_attn_layer_norm");
const FeedForwardNames feed_forward{"final_layer_norm", "fc1", "fc2"};

Transformer::Style style_of(const Config& config, const std::string& side) {
  return {.width = config.get("d_model", 384),
          .heads = config.get(side + "_attention_heads", 6),
          .activation = activation_named(config.get<std::string>("activation_function", "gelu"))};
}

int depth_of(const Config& config, const std::string& side) { return config.get(side + "_layers", 4); }

Session encoder_of(const Config& config, const std::shared_ptr<Weights>& weights) {
  Layers layers{weights};
  Transformer encoder{layers, style_of(config, "encoder")};
  auto x = log_mel(layers, layers.input("samples", 3), config.get("num_mel_bins", 80));
  x = layers.op("Conv", {x, layers.parameter("encoder.conv1.weight"), layers.parameter("encoder.conv1.bias")},
                {{"pads", Shape{1, 1}}});
  x = layers.op("Transpose", {layers.op("Squeeze", {layers.op("Gelu", {x}), layers.integers({0})})},
                {{"perm", Shape{1, 0}}});
  x = layers.convolution(x, "encoder.conv2", {.across = {.count = 3, .stride = 2}}, {Activation::gelu});
  x = layers.op("Add", {x, layers.input("positions", 2)});
  for (int i = 0; i < depth_of(config, "encoder"); ++i) {
    const auto block = std::format("encoder.layers.{}.", i);
    x = encoder.feed_forward(encoder.self_attention(x, block, among_themselves), block, feed_forward);
  }
  x = encoder.norm(x, "encoder.layer_norm");

  Transformer decoder{layers, style_of(config, "decoder")};
  std::vector<Value> memories(depth_of(config, "decoder"));
  for (int i = 0; auto& memory : memories)
    memory = decoder.memory(x, x, std::format("decoder.layers.{}.", i++), to_sound);
  return layers.finish(memories);
}

// The decoder's two kinds of attention read each row's own context, so they get the steps as their first input.
std::span<const Step> steps_in(std::span<const Operand> inputs) {
  return {static_cast<const Step*>(inputs[0].data), inputs[1].rows()};
}

Kernel attention_to_past(kernels::Heads heads, int layer) {
  return [=](std::span<const Operand> inputs, const auto& allocate) {
    float* output = allocate(inputs[1].shape);
    const auto width = heads.width();
    for (std::size_t at = 0; const auto& step : steps_in(inputs)) {
      auto& past = step.context->pasts[layer];
      past.resize(2 * width * step.position);
      for (const auto& key_then_value : inputs.subspan(2))
        past.append_range(std::span{key_then_value.floats() + at, width});
      attend_to_past(heads, inputs[1].floats() + at, past, output + at);
      at += width;
    }
  };
}

Kernel attention_to_sound(kernels::Heads heads, int layer, const std::vector<std::size_t>& watched) {
  return [=](std::span<const Operand> inputs, const auto& allocate) {
    float* output = allocate(inputs[1].shape);
    for (std::size_t at = 0; const auto& step : steps_in(inputs)) {
      kernels::attend({.heads = heads,
                       .queries = inputs[1].floats() + at,
                       .rows = 1,
                       .memory = {std::as_bytes(step.context->memories[layer].values).data()},
                       .from = step.from,
                       .to = step.to,
                       .watched_heads = std::span{watched}.first(step.gaze != nullptr ? watched.size() : 0),
                       .gaze = step.gaze},
                      output + at);
      at += heads.width();
    }
  };
}

/// The heads of a layer that follow the speech. Where the makers name none, all in the later half do so roughly.
std::vector<std::size_t> watched_heads(const Config& generation, int layer, int depth, std::size_t heads) {
  const auto named = generation.get("alignment_heads", std::vector<std::vector<int>>{});
  std::vector<std::size_t> watched;
  for (const auto& pair : named) {
    if (pair.at(0) == layer) watched.push_back(pair.at(1));
  }
  for (std::size_t head = 0; named.empty() && 2 * layer >= depth && head < heads; ++head) watched.push_back(head);
  return watched;
}

Session decoder_of(const Config& config, const Config& generation, const std::shared_ptr<Weights>& weights) {
  Layers layers{weights};
  Transformer decoder{layers, style_of(config, "decoder")};
  const auto heads = decoder.heads();
  const auto steps = layers.input("steps", 1, Element::u8);
  const int depth = depth_of(config, "decoder");
  const auto through_block = [&](Value x, int layer) {
    const auto block = std::format("decoder.layers.{}.", layer);
    x = decoder.attention(x, block, among_themselves, [&](const Value& input) {
      const auto project = [&](const std::string& name) { return layers.linear(input, block + name); };
      return layers.kernel(
          {steps, project(among_themselves.query), project(among_themselves.key), project(among_themselves.value)},
          attention_to_past(heads, layer));
    });
    x = decoder.attention(x, block, to_sound, [&](const Value& input) {
      return layers.kernel({steps, layers.linear(input, block + to_sound.query)},
                           attention_to_sound(heads, layer, watched_heads(generation, layer, depth, heads.count)));
    });
    return decoder.feed_forward(x, block, feed_forward);
  };
  auto x = layers.input("tokens", 2);
  for (int layer = 0; layer < depth; ++layer) x = through_block(x, layer);
  return layers.finish({layers.linear(decoder.norm(x, "decoder.layer_norm"), "decoder.embed_tokens")});
}

}  // namespace

Network::Network(const Config& config, const Config& generation, const std::shared_ptr<Weights>& weights)
    : encoder_{encoder_of(config, weights)},
      decoder_{decoder_of(config, generation, weights)},
      sound_positions_{weights->floats("encoder.embed_positions.weight")},
      tokens_{weights->table("decoder.embed_tokens.weight")},
      token_positions_{weights->floats("decoder.embed_positions.weight")} {}

Context Network::encode(std::span<const float> samples, int positions) const {
  const auto padded = framed(samples, positions);
  const Shape used{std::min<std::int64_t>(positions, sound_positions_.shape.at(0)), sound_positions_.shape.at(1)};
  Context context{encoder_.run({{"samples", padded, {1, 1, std::ssize(padded)}},
                                {"positions", Element::f32, sound_positions_.bytes.data(), used}})};
  context.pasts.resize(context.memories.size());
  return context;
}

Output Network::decode(std::span<const Step> steps) const {
  std::vector<float> rows;
  for (const auto& step : steps) {
    auto row = tokens_.row(step.token).floats();
    accumulate(row, token_positions_.row(step.position).floats());
    rows.append_range(row);
  }
  return decoder_
      .run({{"steps", Element::u8, steps.data(), {static_cast<std::int64_t>(steps.size_bytes())}},
            {"tokens", rows, {std::ssize(steps), tokens_.shape.at(1)}}})
      .front();
}

}  // namespace pinakes::models::whisper
