#pragma once

#include <optional>
#include <vector>

#include "analyse/captions/lines.hpp"
#include "analyse/captions/transcript.hpp"
#include "analyse/senses.hpp"

namespace pinakes::analyse {

/// Reads the text in a video. The finder runs on the rows where new strokes stand still, and on the whole frame when
/// the picture has changed; a line that it finds is read once and then followed by its strokes.
///
/// What to do with each glimpse depends on the last search, so the model runs on the caller's thread: waiting for a
/// turn in the pool each time would stall the decoding.
class Captions {
 public:
  Captions(Senses& senses, Transcript::Mark from);

  /// Frames from here on are needed.
  [[nodiscard]] Seconds first_needed() const;
  /// Give it every frame, in the order shown. It throws for a fault of the model.
  void see(const decode::Frame& frame);
  void finish();
  /// Adds the captions that are over, and says how far it has come.
  [[nodiscard]] Transcript::Mark give(std::vector<Finding>& findings);

  [[nodiscard]] int searches() const { return searches_; }
  [[nodiscard]] int readings() const { return readings_; }

 private:
  void glimpse(const decode::Frame& frame, Seconds time);

  [[nodiscard]] bool picture_changed(const decode::Frame& frame);
  void search_frame(const decode::Frame& frame);
  void search_band(const decode::Frame& frame, Box band, bool may_widen);
  bool note(const decode::Frame& frame, const models::TextRegion& region, bool only_chance);
  [[nodiscard]] const Image& image_of(const decode::Frame& frame);

  Senses& senses_;
  Seconds from_;
  Transcript transcript_;
  Strokes strokes_;
  Lines lines_{strokes_, transcript_};
  std::optional<decode::Frame> last_frame_;
  std::optional<Image> image_;  ///< Of the newest glimpse, once it is needed.
  Seconds now_;
  Seconds next_glimpse_;
  Seconds next_search_ = 0;
  Seconds next_comparison_ = 0;
  Seconds whole_search_time_ = 0;
  decode::Plane whole_search_sketch_;
  bool finished_ = false;
  int searches_ = 0;
  int readings_ = 0;
};

}  // namespace pinakes::analyse
