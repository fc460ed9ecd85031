#pragma once

// What each model does for its callers. Every call is safe from any thread and, unless it returns a future, does its
// work on the caller's. No result depends on what else was being worked on.

#include <array>
#include <future>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/image.hpp"
#include "core/vector.hpp"

namespace pinakes::models {

struct Label {
  std::string name;  ///< In English; a classifier's synonyms are joined by commas.
  float confidence = 0;
};

struct Sight {
  Vector vector;
  std::vector<Label> labels;  ///< The likeliest first, at most ten.
};

class PictureModel {
 public:
  virtual ~PictureModel() = default;
  [[nodiscard]] virtual Sight see(const Image& image) const = 0;
  /// Where a description lies among the pictures' vectors. A model that knows only pictures has no answer.
  [[nodiscard]] virtual std::optional<Vector> imagine(std::string_view description) const = 0;
};

struct Detection {
  Label label;
  Box box;  ///< In pixels of the image given.
};

class ObjectModel {
 public:
  virtual ~ObjectModel() = default;
  /// The objects that it is sure of, the surest first.
  [[nodiscard]] virtual std::vector<Detection> detect(const Image& image) const = 0;
};

struct Point {
  float x = 0;
  float y = 0;
};

/// A line of text that has been found but not read: its corners in pixels, clockwise from the top left.
using TextRegion = std::array<Point, 4>;

struct TextLine {
  std::string text;
  float confidence = 0;
};

/// Finding and reading are apart, so that a caption that stays on screen is read once.
class OcrModel {
 public:
  virtual ~OcrModel() = default;
  /// In reading order.
  [[nodiscard]] virtual std::vector<TextRegion> find(const Image& image) const = 0;
  /// As `find`, but in one look at the image as it is, for a caller that knows the size of the text.
  [[nodiscard]] virtual std::vector<TextRegion> glance(const Image& image) const { return find(image); }
  /// Nothing where the region turns out to hold no legible text.
  [[nodiscard]] virtual std::optional<TextLine> read(const Image& image, const TextRegion& region) const = 0;
};

constexpr int sample_rate = 16'000;

/// At most 30 s of sound to transcribe.
struct SpeechWindow {
  std::vector<float> samples;           ///< Mono, at `sample_rate`.
  std::vector<TimeSpan> utterances;     ///< Where the voice is, in order, from the first sample.
  std::optional<std::string> language;  ///< Found for each utterance when unset.
};

struct Word {
  std::string text;  ///< With the space before it and the punctuation after it.
  TimeSpan at;       ///< From the window's first sample, and inside its utterance.
  int utterance = 0;
  float confidence = 0;
  std::string language;
};

class SpeechModel {
 public:
  virtual ~SpeechModel() = default;
  /// Runs on the pool, in batches with other callers' windows.
  [[nodiscard]] virtual std::future<std::vector<Word>> transcribe(SpeechWindow window) const = 0;
};

/// Some sentence models want to be told which of the two a text is.
enum class Purpose { query, passage };

class TextModel {
 public:
  virtual ~TextModel() = default;
  /// Text past the model's limit is left out.
  [[nodiscard]] virtual Vector embed(std::string_view text, Purpose purpose) const = 0;
};

}  // namespace pinakes::models
