#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/image.hpp"

namespace pinakes::decode {

/// One channel of a picture: a byte a pixel, rows from the top, no padding.
struct Plane {
  Size size;
  std::vector<std::uint8_t> pixels;
};

/// A decoded frame. Copies share their pixels, nothing is converted until asked for, and any thread may ask.
/// Whatever it gives is upright, in square pixels.
class Frame {
 public:
  struct State;
  explicit Frame(std::shared_ptr<const State> state) : state_{std::move(state)} {}

  /// While it is on screen.
  [[nodiscard]] TimeSpan at() const;
  /// It may change in the middle of a stream.
  [[nodiscard]] Size size() const;
  /// Deinterlaced and in sRGB.
  [[nodiscard]] Image image(Size size) const;
  /// Brightness alone, quick enough to take from every frame.
  [[nodiscard]] Plane luma(Size size) const;

 private:
  std::shared_ptr<const State> state_;
};

/// Mono samples at 16 kHz. Each run starts where the last one ended: gaps in the stream are filled with silence.
struct Sound {
  Seconds start = 0;
  std::vector<float> samples;
};

/// A subtitle, as plain text.
struct Cue {
  TimeSpan at;
  std::string text;
  std::optional<std::string> language;
};

/// A video or sound file, decoded once from front to back.
class Recording {
 public:
  /// Each stream is decoded from its time on, and one with no time is not decoded. Frames start with the one on
  /// screen at that time, sound starts at it, and cues with the first that does not start before it.
  struct Wanted {
    std::optional<Seconds> frames_from;
    std::optional<Seconds> sound_from;
    std::optional<Seconds> cues_from;
  };

  /// Throws `Fault::bad_input` with the cause.
  Recording(const std::filesystem::path& file, const Wanted& wanted);
  ~Recording();

  /// The next piece in the file's order, which for each stream is the order of play; nothing at the end.
  [[nodiscard]] std::optional<std::variant<Frame, Sound, Cue>> next();

  /// After the end: how the file was cut short or damaged, if it was, in words for its owner.
  [[nodiscard]] std::optional<std::string> damage() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pinakes::decode
