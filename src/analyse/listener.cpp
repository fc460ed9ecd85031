#include "analyse/listener.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <utility>

#include "analyse/speech/sentences.hpp"
#include "analyse/speech/utterances.hpp"
#include "core/settings.hpp"

namespace pinakes::analyse {
namespace {

/// Short of Whisper's 30 s, so that a window ends in the silence that tells it to stop.
constexpr Seconds longest_window = 29;
/// Pauses are cut down to this, so that no window is spent on them.
constexpr Seconds longest_pause = 0.3;
/// After this much quiet the window is sent as it is, so that the bookmark moves on.
constexpr Seconds longest_wait = 60;

/// Utterances put side by side for the speech model.
struct Window {
  models::SpeechWindow sound;
  std::vector<TimeSpan> in_file;  ///< For each utterance.
  std::future<std::vector<models::Word>> words;

  [[nodiscard]] Seconds length() const { return static_cast<Seconds>(sound.samples.size()) / models::sample_rate; }

  void add(const Utterance& utterance) {
    const Seconds pause = in_file.empty() ? 0 : std::clamp(utterance.start - in_file.back().end, 0.0, longest_pause);
    sound.samples.resize(sound.samples.size() + static_cast<std::size_t>(pause * models::sample_rate));
    const Seconds start = length();
    sound.samples.append_range(utterance.samples);
    sound.utterances.push_back({start, length()});
    in_file.push_back(utterance.at());
  }

  [[nodiscard]] std::vector<models::Word> words_in_file() {
    auto heard = words.get();
    for (auto& word : heard) {
      const Seconds shift = in_file.at(word.utterance).start - sound.utterances.at(word.utterance).start;
      word.at = {word.at.start + shift, word.at.end + shift};
    }
    return heard;
  }
};

}  // namespace

struct Listener::State {
  models::Inference& inference;
  Settings settings;
  UtteranceCutter cutter;
  Window filling;
  std::deque<Window> sent;
  std::vector<Finding> sentences;
  /// Enough to fill the decoder's batches from one file.
  std::size_t most_sent = 4 * static_cast<std::size_t>(thread_count()) + 4;

  void gather(const std::vector<Utterance>& utterances) {
    for (const auto& utterance : utterances) {
      if (filling.length() + longest_pause + utterance.at().length() > longest_window) send();
      filling.add(utterance);
    }
    if (!filling.in_file.empty() && cutter.decided_until() > filling.in_file.back().end + longest_wait) send();
  }

  void send() {
    if (filling.in_file.empty()) return;
    if (sent.size() >= most_sent) collect();
    filling.words = inference.speech().transcribe(
        {std::exchange(filling.sound.samples, {}), filling.sound.utterances, settings.language});
    sent.push_back(std::exchange(filling, {}));
  }

  void collect() {
    auto window = std::move(sent.front());
    sent.pop_front();
    sentences.append_range(sentences_of(window.words_in_file(), settings.traditional));
  }
};

Listener::Listener(models::Inference& inference, Settings settings, Seconds from)
    : state_{std::make_unique<State>(inference, std::move(settings), UtteranceCutter{from})} {}

Listener::~Listener() = default;

void Listener::hear(const decode::Sound& sound) { state_->gather(state_->cutter.hear(sound.samples)); }

Listener::Heard Listener::take() {
  auto& state = *state_;
  while (!state.sent.empty() && state.sent.front().words.wait_for(std::chrono::seconds{0}) == std::future_status::ready)
    state.collect();
  const auto& unheard = state.sent.empty() ? state.filling.in_file : state.sent.front().in_file;
  return {std::exchange(state.sentences, {}), unheard.empty() ? state.cutter.decided_until() : unheard.front().start};
}

Listener::Heard Listener::finish() {
  state_->gather(state_->cutter.finish());
  state_->send();
  while (!state_->sent.empty()) state_->collect();
  return take();
}

}  // namespace pinakes::analyse
