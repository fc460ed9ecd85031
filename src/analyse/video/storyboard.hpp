#pragma once

#include <boost/describe/class.hpp>
#include <deque>

#include "analyse/look.hpp"
#include "analyse/video/likeness.hpp"
#include "analyse/video/sampler.hpp"

namespace pinakes::analyse {

/// Turns stretches into shots, each with its view and with the objects and scenes in its samples. The models look only
/// at samples that are unlike those that they have seen of the shot.
class Storyboard {
 public:
  struct Mark {
    Seconds until = 0;  ///< Every stretch before it has been given.
    Seconds shot_start = 0;
    Vector shot_sum;  ///< Of the vectors so far in the shot under way.
  };

  Storyboard(Senses& senses, Mark from, int threads);

  /// Waits while the models have too much to do, which keeps memory flat.
  void add(const std::vector<Stretch>& stretches);
  /// Waits for the models.
  void finish();
  /// Adds what is ready to the batch, and says how far that reaches.
  [[nodiscard]] Mark give(Batch& batch);

  [[nodiscard]] int frames_sampled() const { return frames_sampled_; }
  [[nodiscard]] int looks() const { return looks_; }

 private:
  struct Seen {
    Seconds time;
    decode::Plane sketch;
    Look look;
  };
  struct Sample {
    Seconds time;
    Size size;
    std::shared_ptr<const Seen> seen;  ///< This frame, or one like it.
    Change change;                     ///< From that frame to this.
  };
  struct Panel {
    TimeSpan at;
    bool ends_shot;
    std::vector<Sample> samples;
    std::string preview;  ///< Where it ends a shot.
  };

  Sample sample(const decode::Frame& frame);
  void record_first();
  void record_objects(const std::vector<Sample>& samples);
  void record_shot(Seconds end, std::string preview);

  Senses& senses_;
  Mark mark_;
  std::size_t most_panels_;
  std::deque<Panel> panels_;
  std::deque<std::shared_ptr<const Seen>> seen_in_shot_;
  std::optional<decode::Frame> cover_;
  double cover_contrast_ = 0;
  Batch ready_;
  int frames_sampled_ = 0;
  int looks_ = 0;
};
BOOST_DESCRIBE_STRUCT(Storyboard::Mark, (), (until, shot_start, shot_sum))

}  // namespace pinakes::analyse
