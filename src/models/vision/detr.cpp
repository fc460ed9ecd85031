// DETR with a ResNet backbone.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "models/families.hpp"
#include "models/runtime/config.hpp"
#include "models/vision/pixels.hpp"
#include "models/vision/resnet.hpp"

namespace pinakes::models {
namespace {

constexpr int pixels_a_point = 32;
/// Of the surest object of a class. The further ones are more often the same object again, or guesses in a crowd.
constexpr float least_confidence = 0.7F;
constexpr float least_confidence_of_more = 0.85F;

/// The cost grows with the area, so pictures of every shape get about as many points. A thumbnail gets fewer: it has
/// no small objects to find.
Size grid_for(Size picture) {
  const double doubled = 4.0 * picture.width * picture.height / (pixels_a_point * pixels_a_point);
  const double points = std::clamp(doubled, 225.0, 420.0);
  const double shape = std::clamp(1.0 * picture.width / picture.height, 0.125, 8.0);
  const auto side = [](double squared) { return static_cast<int>(std::lround(std::sqrt(squared))); };
  return {side(points * shape), side(points / shape)};
}

/// Each point's row and then its column, as sines and cosines of their share of the way across.
std::vector<float> positions_of(Size grid, int width) {
  const int half = width / 2;
  const auto waves = [&](int index, int count) {
    std::vector<float> values(half);
    for (int i = 0; i < half; ++i) {
      const double angle = 2 * std::numbers::pi * (index + 1) / count / std::pow(10'000.0, (i - i % 2) / (1.0 * half));
      values[i] = static_cast<float>(i % 2 == 0 ? std::sin(angle) : std::cos(angle));
    }
    return values;
  };
  std::vector<std::vector<float>> columns(grid.width);
  for (int x = 0; x < grid.width; ++x) columns[x] = waves(x, grid.width);
  std::vector<float> positions;
  for (int y = 0; y < grid.height; ++y) {
    const auto row = waves(y, grid.height);
    for (const auto& column : columns) {
      positions.append_range(row);
      positions.append_range(column);
    }
  }
  return positions;
}

Session network_of(const Config& config, const std::shared_ptr<Weights>& weights, int width) {
  const auto among_themselves = projections_of("self_attn", "self_attn_layer_norm");
  const auto to_picture = projections_of("encoder_attn", "encoder_attn_layer_norm");
  const FeedForwardNames feed_forward{"final_layer_norm", "fc1", "fc2"};
  Layers layers{weights};
  const auto transformer_of = [&](const std::string& side) {
    return Transformer{layers,
                       {.width = width,
                        .heads = config.get(side + "_attention_heads", 8),
                        .activation = activation_named(config.get<std::string>("activation_function", "relu")),
                        .norm_first = false}};
  };

  auto picture = resnet_features(layers, layers.input("pixels", 3), "backbone.conv_encoder.model.",
                                 config.get<std::string>("backbone", "resnet50"));
  picture = layers.op("Reshape", {layers.linear(picture, "input_projection"), layers.integers({-1, width})});
  const auto positions = layers.input("positions", 2);
  auto encoder = transformer_of("encoder");
  for (int i = 0; i < config.get("encoder_layers", 6); ++i) {
    const auto block = std::format("encoder.layers.{}.", i);
    picture =
        encoder.feed_forward(encoder.self_attention(picture, block, among_themselves, positions), block, feed_forward);
  }

  const auto placed = layers.op("Add", {picture, positions});
  const auto queries = layers.parameter("query_position_embeddings.weight");
  auto decoder = transformer_of("decoder");
  const auto through_block = [&](Value x, const std::string& block) {
    x = decoder.self_attention(x, block, among_themselves, queries);
    x = decoder.attention(x, block, to_picture, [&](const Value& input) {
      return layers.attention(layers.linear(layers.op("Add", {input, queries}), block + to_picture.query),
                              decoder.memory(placed, picture, block, to_picture), decoder.heads());
    });
    return decoder.feed_forward(x, block, feed_forward);
  };
  auto x = layers.op("Mul", {queries, layers.number(0)});
  for (int i = 0; i < config.get("decoder_layers", 6); ++i) x = through_block(x, std::format("decoder.layers.{}.", i));
  x = decoder.norm(x, "decoder.layernorm");

  auto boxes = layers.linear(x, "bbox_predictor.layers.0", {Activation::relu});
  boxes = layers.linear(boxes, "bbox_predictor.layers.1", {Activation::relu});
  boxes = layers.op("Sigmoid", {layers.linear(boxes, "bbox_predictor.layers.2")});
  return layers.finish({layers.op("Softmax", {layers.linear(x, "class_labels_classifier")}), boxes});
}

/// From the centre and size, as shares of the picture.
Box box_in(Size size, std::span<const float> shares) {
  const auto edge = [&](int axis, float side) {
    return static_cast<int>(std::lround(std::clamp(shares[axis] + side * shares[axis + 2], 0.0F, 1.0F) *
                                        static_cast<float>(axis == 0 ? size.width : size.height)));
  };
  return {edge(0, -0.5F), edge(1, -0.5F), edge(0, 0.5F) - edge(0, -0.5F), edge(1, 0.5F) - edge(1, -0.5F)};
}

class Detr final : public ObjectModel {
 public:
  Detr(const Source& source, const std::shared_ptr<Weights>& weights)
      : Detr{source, {source, "config.json"}, weights} {}

  [[nodiscard]] std::vector<Detection> detect(const Image& image) const override {
    const Size grid = grid_for(image.size);
    const Size size = scaled(grid, pixels_a_point);
    const auto outputs = network_.run({{"pixels", pixels_.of(image, size), {size.height, size.width, 3}},
                                       {"positions", positions_of(grid, width_), {grid.width * grid.height, width_}}});
    std::vector<Detection> found;
    const auto classes = outputs[0].shape[1];
    for (std::int64_t query = 0; query < outputs[0].shape[0]; ++query) {
      // The last class is "no object".
      const auto chances = outputs[0].values.subspan(query * classes, std::min(classes - 1, std::ssize(labels_)));
      const auto best = std::ranges::max_element(chances);
      if (best == chances.end() || *best < least_confidence) continue;
      found.push_back(
          {{labels_[best - chances.begin()], *best}, box_in(image.size, outputs[1].values.subspan(4 * query, 4))});
    }
    std::ranges::stable_sort(found, std::greater{}, [](const Detection& each) { return each.label.confidence; });
    std::set<std::string> named;
    std::erase_if(found, [&](const Detection& each) {
      return !named.insert(each.label.name).second && each.label.confidence < least_confidence_of_more;
    });
    return found;
  }

  /// A detector that does not know stop signs must at least not crowd the example with other things.
  [[nodiscard]] bool prove() const {
    const auto found = detect(example_picture());
    if (!std::ranges::contains(labels_, "stop sign")) return found.size() <= 3;
    return !found.empty() && found.front().label.name == "stop sign";
  }

 private:
  Detr(const Source& source, const Config& config, const std::shared_ptr<Weights>& weights)
      : width_{config.get("d_model", 256)},
        pixels_{source, {{0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F}}},
        labels_{config.names_by_number("id2label")},
        network_{network_of(config, weights, width_)} {}

  int width_;
  Pixels pixels_;
  std::vector<std::string> labels_;
  Session network_;
};

}  // namespace

std::unique_ptr<ObjectModel> load_objects(const Source& source, Proof proof) {
  const Config config{source, "config.json"};
  if (config.get<std::string>("model_type", "") != "detr" || config.get("dilation", false) ||
      config.get<std::string>("position_embedding_type", "sine") != "sine") {
    wrong_family(source, "DETR with sine positions and no dilation");
  }
  return load_proved<Detr>(source, proof);
}

}  // namespace pinakes::models
