// Sentence models of the BERT and XLM-R families, as sentence-transformers lays them out.

#include <algorithm>

#include "models/families.hpp"
#include "models/runtime/config.hpp"
#include "models/tokens/tokenizer.hpp"

namespace pinakes::models {
namespace {

// Enough for a whole passage. Models that were tuned on shorter texts still use the rest well.
constexpr int most_tokens = 256;

Session encoder_of(const Config& config, const std::shared_ptr<Weights>& weights) {
  const AttentionNames attention{"attention.output.LayerNorm", "attention.self.query", "attention.self.key",
                                 "attention.self.value", "attention.output.dense"};
  auto style = config.bert_style("", "gelu", 1e-12F);
  style.norm_first = false;
  Layers layers{weights};
  Transformer transformer{layers, style};
  auto x = transformer.norm(layers.input("tokens", 2), "embeddings.LayerNorm");
  for (int i = 0; i < config.get("num_hidden_layers", 12); ++i) {
    const auto block = std::format("encoder.layer.{}.", i);
    x = transformer.self_attention(x, block, attention);
    x = transformer.feed_forward(x, block, {"output.LayerNorm", "intermediate.dense", "output.dense"});
  }
  return layers.finish({x});
}

/// What the model wants in front of a text. E5 needs one, but its files do not say so.
std::string prompt_of(const Source& source, const std::string& purpose) {
  const auto name = "/" + std::filesystem::path{source.name()}.filename().string();
  const bool e5 = name.contains("/e5-") || name.contains("-e5-");
  const auto stated = Config{source, "config_sentence_transformers.json"}.get<std::string>("prompts/" + purpose, "");
  return stated.empty() && e5 ? purpose + ": " : stated;
}

class Bert final : public TextModel {
 public:
  Bert(const Source& source, const std::shared_ptr<Weights>& weights)
      : Bert{source, {source, "config.json"}, weights} {}

  [[nodiscard]] Vector embed(std::string_view text, Purpose purpose) const override {
    const auto& prompt = purpose == Purpose::query ? query_prompt_ : passage_prompt_;
    const auto room = std::min<std::int64_t>(most_tokens, positions_.shape.at(0) - first_position_);
    const auto ids = tokenizer_->encode(prompt + std::string{text}, room);
    std::vector<float> tokens;
    for (std::int64_t i = 0; i < std::ssize(ids); ++i) {
      auto token = words_.row(ids[i]).floats();
      accumulate(token, positions_.row(first_position_ + i).floats());
      accumulate(token, first_segment_);
      tokens.append_range(token);
    }
    const auto width = first_segment_.size();
    const auto states = encoder_.run({{"tokens", tokens, {std::ssize(ids), std::ssize(first_segment_)}}}).front();
    Vector meaning;
    for (std::size_t i = 0; i < (first_token_only_ ? 1 : ids.size()); ++i) {
      accumulate(meaning, states.values.subspan(i * width, width));
    }
    normalise(meaning);
    return meaning;
  }

  [[nodiscard]] bool prove() const {
    const auto asked = embed("A puppy plays outside.", Purpose::query);
    const auto nearness = [&](std::string_view text) { return dot(asked, embed(text, Purpose::passage)); };
    return nearness("The young dog runs around the garden.") > nearness("A tax return is due in April.") + 0.02F;
  }

 private:
  Bert(const Source& source, const Config& config, const std::shared_ptr<Weights>& weights)
      : tokenizer_{load_tokenizer(source)},
        encoder_{encoder_of(config, weights)},
        words_{weights->table("embeddings.word_embeddings.weight")},
        positions_{weights->floats("embeddings.position_embeddings.weight")},
        first_segment_{weights->floats("embeddings.token_type_embeddings.weight").row(0).floats()},
        // XLM-R counts positions from just past its padding token's id.
        first_position_{config.get<std::string>("model_type", "") == "bert" ? 0 : config.get("pad_token_id", 1) + 1},
        query_prompt_{prompt_of(source, "query")},
        passage_prompt_{prompt_of(source, "passage")} {
    const Config pooling{source, "1_Pooling/config.json"};
    first_token_only_ =
        pooling.get("pooling_mode_cls_token", false) || pooling.get<std::string>("pooling_mode", "") == "cls";
  }

  std::unique_ptr<Tokenizer> tokenizer_;
  Session encoder_;
  StoredTensor words_;
  StoredTensor positions_;
  Vector first_segment_;
  int first_position_;
  std::string query_prompt_;
  std::string passage_prompt_;
  bool first_token_only_ = false;
};

}  // namespace

std::unique_ptr<TextModel> load_text(const Source& source, Proof proof) {
  const auto type = Config{source, "config.json"}.get<std::string>("model_type", "");
  if (type != "bert" && type != "xlm-roberta") wrong_family(source, "a BERT or XLM-R sentence model");
  return load_proved<Bert>(source, proof);
}

}  // namespace pinakes::models
