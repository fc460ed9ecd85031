#include "analyse/recording.hpp"

#include <algorithm>
#include <utility>

#include "analyse/bookmark.hpp"
#include "analyse/captions/captions.hpp"
#include "analyse/listener.hpp"
#include "analyse/subtitles.hpp"
#include "analyse/video/sampler.hpp"
#include "core/log.hpp"

namespace pinakes::analyse {
namespace {

constexpr Seconds batch_length = 15;

/// Hands each piece of a recording to the analysers that want it, and gathers what they find into batches.
class Pass {
 public:
  Pass(const Task& task, Bookmark from, models::Inference& inference, Pool& pool, Receiver& receiver,
       const std::stop_token& stop)
      : task_{task},
        receiver_{receiver},
        mark_{std::move(from)},
        senses_{task, inference, pool, stop, mark_.outcome.failures},
        sampler_{mark_.shots.until},
        storyboard_{senses_, mark_.shots, pool.size()},
        captions_{senses_, mark_.captions} {
    senses_.attempt(Analyser::speech, [&] {
      listener_.emplace(inference, Listener::Settings{task.language, task.traditional}, mark_.heard_until);
    });
  }

  Outcome run() {
    decode::Recording recording{task_.file, wanted()};
    while (const auto piece = busy() ? recording.next() : std::nullopt) {
      senses_.heed_stop();
      std::visit([this](const auto& each) { take(each); }, *piece);
    }
    if (auto damage = recording.damage()) mark_.outcome.warnings.push_back(*std::move(damage));
    finish();
    return mark_.outcome;
  }

 private:
  [[nodiscard]] bool watching() const {
    return senses_.active(Analyser::shots) || senses_.active(Analyser::scenes) || senses_.active(Analyser::objects);
  }

  [[nodiscard]] bool busy() const {
    return std::ranges::any_of(task_.analysers, [&](Analyser each) { return senses_.active(each); });
  }

  [[nodiscard]] decode::Recording::Wanted wanted() const {
    decode::Recording::Wanted wanted;
    if (watching()) wanted.frames_from = sampler_.first_needed();
    if (senses_.active(Analyser::screen_text)) {
      wanted.frames_from = std::min(captions_.first_needed(), wanted.frames_from.value_or(captions_.first_needed()));
    }
    if (senses_.active(Analyser::speech)) wanted.sound_from = mark_.heard_until;
    // Several tracks of subtitles are in no one order of time, so they are counted from the start.
    if (senses_.active(Analyser::subtitles) && task_.probe.has_subtitles) wanted.cues_from = 0;
    return wanted;
  }

  void take(const decode::Frame& frame) {
    ++frames_;
    if (watching()) storyboard_.add(sampler_.see(frame));
    senses_.attempt(Analyser::screen_text, [&] { captions_.see(frame); });
    reach(frame.at().start);
  }

  void take(const decode::Sound& sound) {
    senses_.attempt(Analyser::speech, [&] { listener_->hear(sound); });
    reach(sound.start);
  }

  void take(const decode::Cue& cue) {
    if (++cues_ <= mark_.cues_given) return;
    mark_.cues_given = cues_;
    batch_.findings.push_back(spoken(cue));
  }

  void take(Listener::Heard heard) {
    batch_.findings.append_range(heard.sentences);
    mark_.heard_until = heard.until;
  }

  void reach(Seconds time) {
    if (time <= reached_) return;
    reached_ = time;
    if (const auto whole = task_.probe.media.duration.value_or(0); whole > 0) {
      receiver_.progress(std::min(1.0, time / whole));
    }
    if (time < mark_.decoded_until + batch_length) return;
    mark_.decoded_until = time;
    senses_.attempt(Analyser::speech, [&] { take(listener_->take()); });
    give();
  }

  void finish() {
    if (watching()) storyboard_.add(sampler_.finish());
    senses_.attempt(Analyser::screen_text, [&] { captions_.finish(); });
    senses_.attempt(Analyser::speech, [&] { take(listener_->finish()); });
    storyboard_.finish();
    senses_.attempt(Analyser::subtitles, [&] {
      const auto beside = sidecar_subtitles(task_.sidecars);
      batch_.findings.append_range(beside.findings);
      mark_.outcome.warnings.append_range(beside.warnings);
    });
    mark_.finished = true;
    give();
    receiver_.progress(1);
    log::debug(
        std::format("{}: {} frames decoded, {} sampled; runs: {} of the picture and objects models, {} of the "
                    "text finder, {} of the text reader",
                    task_.file.filename().string(), frames_, storyboard_.frames_sampled(), storyboard_.looks(),
                    captions_.searches(), captions_.readings()));
  }

  void give() {
    mark_.shots = storyboard_.give(batch_);
    mark_.captions = captions_.give(batch_.findings);
    mark_.outcome.failures = senses_.failures();
    batch_.bookmark = mark_.written();
    receiver_.keep(std::exchange(batch_, {}));
  }

  const Task& task_;
  Receiver& receiver_;
  Bookmark mark_;
  Senses senses_;
  Sampler sampler_;
  Storyboard storyboard_;
  Captions captions_;
  std::optional<Listener> listener_;
  Batch batch_;
  Seconds reached_ = mark_.decoded_until;
  std::size_t frames_ = 0;
  std::size_t cues_ = 0;
};

}  // namespace

Outcome analyse_recording(const Task& task, models::Inference& inference, Pool& pool, Receiver& receiver,
                          const std::stop_token& stop) {
  auto from = Bookmark::read(task.bookmark);
  if (from.finished) return from.outcome;
  return Pass{task, std::move(from), inference, pool, receiver, stop}.run();
}

}  // namespace pinakes::analyse
