#pragma once

#include <gmock/gmock.h>

#include <atomic>

#include "analyse/analyse.hpp"
#include "core/settings.hpp"
#include "models/ocr/families.hpp"
#include "support/scratch.hpp"

namespace pinakes {

inline void PrintTo(const Finding& finding, std::ostream* out) {
  *out << finding.text.value_or("") << " from " << finding.at.start.value_or(0) << " to " << finding.at.end.value_or(0);
}

}  // namespace pinakes

namespace pinakes::analyse {

/// Stand-ins that go by colour and count their runs, and the real OCR model.
struct PlainModels final : models::Inference, models::PictureModel, models::ObjectModel, models::OcrModel {
  /// The colour of the top left corner.
  models::Sight see(const Image& image) const override {
    ++looks;
    Vector colour{image.pixels.begin(), image.pixels.begin() + 3};
    const char* name = std::array{"red", "green", "blue"}[std::ranges::max_element(colour) - colour.begin()];
    normalise(colour);
    return {colour, {{name, 0.87654F}, {"unlikely", 0.001F}}};
  }

  /// Whatever is yellow is a ball.
  std::vector<models::Detection> detect(const Image& image) const override {
    if (objects_break) throw std::runtime_error{"out of memory"};
    std::optional<Box> ball;
    for (int i = 0; i < image.size.width * image.size.height; ++i) {
      const auto* pixel = image.pixels.data() + 3L * i;
      if (pixel[0] < 220 || pixel[1] < 220 || pixel[2] > 60) continue;
      if (!ball) ball = Box{i % image.size.width, i / image.size.width, 0, 0};
      ball->width = i % image.size.width - ball->x + 1;
      ball->height = i / image.size.width - ball->y + 1;
    }
    if (!ball) return {};
    return {{{"ball", ball_confidence}, *ball}};
  }

  std::vector<models::TextRegion> find(const Image& image) const override { return paddle().find(image); }
  std::vector<models::TextRegion> glance(const Image& image) const override { return paddle().glance(image); }

  std::optional<models::TextLine> read(const Image& image, const models::TextRegion& region) const override {
    auto line = paddle().read(image, region);
    if (line) ++lines_read;
    return line;
  }

  std::optional<Vector> imagine(std::string_view) const override { return std::nullopt; }
  const models::SpeechModel& speech() override { throw Error{Fault::passing, "no speech model"}; }
  const models::TextModel& text() override { throw Error{Fault::passing, "no text model"}; }
  const ObjectModel& objects() override { return *this; }
  const OcrModel& ocr() override { return *this; }
  const PictureModel& picture() override {
    if (picture_missing) throw Error{Fault::passing, "the hub is down"};
    return *this;
  }

  static const OcrModel& paddle() {
    static const models::FolderSource folder{setting("PINAKES_TEST_OCR").value()};
    static const auto model = models::load_paddle_ocr(folder, folder);
    return *model;
  }

  bool picture_missing = false;
  bool objects_break = false;
  float ball_confidence = 0.99F;
  mutable std::atomic<int> looks = 0;
  mutable std::atomic<int> lines_read = 0;
};

/// All that was kept of an analysis.
struct Kept final : Receiver, Batch {
  void keep(Batch batch) override {
    findings.append_range(batch.findings);
    views.append_range(batch.views);
    bookmark = batch.bookmark;
    if (stop_after_each) stop.request_stop();
  }
  void progress(double) override {}

  [[nodiscard]] std::vector<Finding> of(FindingType type) const {
    auto some = findings;
    std::erase_if(some, [&](const Finding& finding) { return finding.type != type; });
    return some;
  }

  bool stop_after_each = false;
  std::stop_source stop;
  Outcome outcome;
};

/// Makes films and pictures from FFmpeg filter graphs, and analyses them.
class Studio : public ::testing::Test {
 protected:
  std::filesystem::path make(const std::string& name, const std::string& graph, const std::string& more = "") const {
    const auto command = std::format(
        PINAKES_BUILD "/env/bin/ffmpeg -v error -y -filter_complex \"{}\" {} {} {}", graph, more,
        name.ends_with(".png") || name.ends_with(".jpg") ? "-frames:v 1" : "-preset ultrafast -g 30 -pix_fmt yuv420p",
        (scratch / name).string());
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    return scratch / name;
  }

  /// A filter that writes white words with a dark edge in the middle of a row, for a time.
  static std::string caption(std::string_view words, TimeSpan at, int y = 300, std::string_view more = "") {
    return std::format(",drawtext=fontfile=" PINAKES_BUILD
                       "/env/fonts/DejaVuSans.ttf:text={}:fontsize=22:"
                       "fontcolor=white:borderw=1:x=(w-tw)/2:y={}:enable='gte(t,{})*lt(t,{})'{}",
                       words, y, at.start, at.end, more);
  }

  /// A filter source that shows a sample photo at this size.
  static std::string photo(std::string_view name, std::string_view size, Seconds length) {
    return std::format("movie={}/{},scale={},setsar=1,format=yuv420p,loop=-1:1,setpts=N/25/TB,fps=25,trim=0:{}",
                       setting("PINAKES_TEST_PHOTOS").value(), name, size, length);
  }

  void run(const std::filesystem::path& file, const std::set<Analyser>& analysers, Kept& kept) {
    kept.stop = {};
    const Task task{file, decode::probe(file).value(), sidecars, analysers, {}, false, kept.bookmark};
    kept.outcome = analyse(task, models, pool, kept, kept.stop.get_token());
  }

  Kept analysed(const std::filesystem::path& file, const std::set<Analyser>& analysers) {
    Kept kept;
    run(file, analysers, kept);
    return kept;
  }

  /// Stops after every batch, and carries on from its bookmark.
  Kept analysed_in_fits(const std::filesystem::path& file, const std::set<Analyser>& analysers) {
    Kept kept;
    kept.stop_after_each = true;
    for (stops = 0; stops < 10; ++stops) {
      try {
        run(file, analysers, kept);
        break;
      } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::stopped);
      }
    }
    return kept;
  }

  testing::Scratch scratch;
  std::vector<std::filesystem::path> sidecars;
  PlainModels models;
  Pool pool{2};
  int stops = 0;
};

/// Matches a finding with this text whose edges are within `slack` of the span.
inline auto Shows(const std::string& text, TimeSpan at, Seconds slack = 0.2) {
  using namespace ::testing;
  return ResultOf([](const Finding& each) { return std::tuple{each.text.value_or(""), *each.at.start, *each.at.end}; },
                  FieldsAre(text, DoubleNear(at.start, slack), DoubleNear(at.end, slack)));
}

}  // namespace pinakes::analyse
