#include "models/families.hpp"
#include "models/speech/batches.hpp"
#include "text/script.hpp"

namespace pinakes::models {
namespace {

/// A synthetic voice that says "Good morning", as signed bytes at 16 kHz.
constexpr unsigned char example_sound[] = {
#embed "good_morning.s8"
};

struct Whisper {
  Whisper(const Source& source, const std::shared_ptr<Weights>& weights)
      : vocabulary{source}, network{{source, "config.json"}, {source, "generation_config.json"}, weights} {}

  /// On the caller's thread, which may be one of the pool's.
  [[nodiscard]] bool prove() const {
    SpeechWindow window{.utterances = {{0, 1.0 * sizeof example_sound / sample_rate}}, .language = "en"};
    for (const auto sample : example_sound) window.samples.push_back(static_cast<signed char>(sample) / 128.0F);
    whisper::Dictation dictation{network, vocabulary, window, {.count = 1, .careful = true}};
    while (true) {
      const auto logits = network.decode(dictation.steps());
      if (const auto dictated = dictation.advance(logits.values, logits.shape.at(1))) {
        return !dictated->words.empty() && text::folded(dictated->words.back().text).contains("morning");
      }
    }
  }

  whisper::Vocabulary vocabulary;
  whisper::Network network;
};

class BatchedWhisper final : public SpeechModel {
 public:
  BatchedWhisper(std::unique_ptr<Whisper> model, Pool& pool)
      : model_{std::move(model)}, batches_{model_->network, model_->vocabulary, pool} {}

  [[nodiscard]] std::future<std::vector<Word>> transcribe(SpeechWindow window) const override {
    return batches_.transcribe(std::move(window));
  }

 private:
  std::unique_ptr<Whisper> model_;
  mutable whisper::Batches batches_;
};

}  // namespace

std::unique_ptr<SpeechModel> load_speech(const Source& source, Pool& pool, Proof proof) {
  if (Config{source, "config.json"}.get<std::string>("model_type", "") != "whisper") wrong_family(source, "Whisper");
  return std::make_unique<BatchedWhisper>(load_proved<Whisper>(source, proof), pool);
}

}  // namespace pinakes::models
