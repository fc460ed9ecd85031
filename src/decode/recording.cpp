#include "decode/recording.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "core/error.hpp"
#include "decode/capture/capture.hpp"
#include "decode/recording/track.hpp"

namespace pinakes::decode {
namespace {

/// Streams are interleaved only roughly, so the sound for a moment may be stored this much before its frames.
constexpr Seconds interleaving = 3;
/// A whole file's packets may end this much before the length that it states.
constexpr Seconds shortfall = 0.5;

Container opened(const std::filesystem::path& file) {
  auto container = Container::open(file);
  if (!container) throw Error{Fault::bad_input, "{} is not video or sound", file.filename().string()};
  return std::move(*container);
}

}  // namespace

struct Recording::State {
  std::string name;
  Container container;
  std::map<int, std::unique_ptr<Track>> tracks;  ///< By the index of their streams.
  Seconds from = std::numeric_limits<Seconds>::infinity();
  bool ended = false;

  void add(const AVStream& stream, std::unique_ptr<Track> track, Seconds track_from) {
    tracks[stream.index] = std::move(track);
    from = std::min(from, track_from);
  }

  std::optional<Piece> take() {
    for (const auto& [index, track] : tracks) {
      while (auto piece = track->take()) {
        const auto* cue = std::get_if<Cue>(&*piece);
        if (cue == nullptr || !is_telemetry(cue->text)) return piece;
      }
    }
    return std::nullopt;
  }

  void read() {
    auto packet = container.read();
    ended = !packet;
    if (ended) {
      for (const auto& [index, track] : tracks) track->give(nullptr);
    } else if (const auto found = tracks.find(packet->stream_index); found != tracks.end()) {
      found->second->give(std::move(packet));
    }
  }

  /// Whether the stream was wanted from its start, and yet nothing came of it.
  [[nodiscard]] bool blank(const AVStream* stream) const {
    return from <= 0 && stream != nullptr && tracks.contains(stream->index) && !tracks.at(stream->index)->decoded_any();
  }
};

Recording::Recording(const std::filesystem::path& file, const Wanted& wanted)
    : state_{std::make_unique<State>(file.filename().string(), opened(file))} {
  auto& container = state_->container;
  try {
    if (const auto from = wanted.frames_from; from && container.video() != nullptr) {
      state_->add(*container.video(), frame_track(container, *from), *from);
    }
    if (const auto from = wanted.sound_from; from && container.sound() != nullptr) {
      state_->add(*container.sound(), sound_track(container, *from), *from);
    }
    for (auto* stream : container.subtitles()) {
      if (const auto from = wanted.cues_from)
        state_->add(*stream, cue_track(*stream, container.origin(), *from), *from);
    }
  } catch (const Error& error) {
    throw Error{error.fault(), "{} is corrupt: {}", state_->name, error.what()};
  }
  state_->ended = state_->tracks.empty();
  if (!state_->ended) container.seek(state_->from - interleaving);
}

Recording::~Recording() = default;

std::optional<Piece> Recording::next() {
  for (;; state_->read()) {
    if (auto piece = state_->take()) return piece;
    if (state_->ended) break;
  }
  const auto lost = [&](const AVStream* stream) { return stream == nullptr || state_->blank(stream); };
  if (lost(state_->container.video()) && lost(state_->container.sound())) {
    throw Error{Fault::bad_input, "{} is corrupt or cut short: none of it can be decoded", state_->name};
  }
  return std::nullopt;
}

std::optional<std::string> Recording::damage() const {
  const auto& container = state_->container;
  if (state_->tracks.empty()) return std::nullopt;
  if (const auto length = container.stated_length(); length && container.reached() < *length - shortfall) {
    return std::format("the file is truncated: it ends after {:.1f} of its {:.1f} seconds", container.reached(),
                       *length);
  }
  if (state_->blank(container.video())) return "none of its frames can be decoded";
  if (state_->blank(container.sound())) return "none of its sound can be decoded";
  if (container.damaged() || std::ranges::any_of(state_->tracks, [](auto& each) { return each.second->damaged(); })) {
    return "the file is damaged or truncated: parts of it cannot be decoded";
  }
  return std::nullopt;
}

}  // namespace pinakes::decode
