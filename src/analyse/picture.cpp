#include "analyse/picture.hpp"

#include "analyse/bookmark.hpp"
#include "analyse/look.hpp"
#include "decode/picture.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::analyse {
namespace {

/// Enough to read a page of small print.
constexpr int longest_side = 2000;

std::vector<Finding> read_lines(Senses& senses, const Senses::SharedImage& image,
                                const std::vector<models::TextRegion>& regions, Size full_size) {
  std::vector<std::shared_future<std::optional<models::TextLine>>> lines;
  lines.reserve(regions.size());
  for (const auto& region : regions) lines.push_back(senses.read(image, region));
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const Box box = rescaled(models::bounds(regions[i], image->size), image->size, full_size);
    if (const auto& line = senses.await(lines[i])) findings.push_back(text_finding(*line, box, {}));
  }
  return findings;
}

}  // namespace

Outcome analyse_picture(const Task& task, models::Inference& inference, Pool& pool, Receiver& receiver,
                        const std::stop_token& stop) {
  if (const auto earlier = Bookmark::read(task.bookmark); earlier.finished) return earlier.outcome;
  // Decoded before any model is asked for, so that a corrupt file causes no download.
  auto picture = decode::read_picture(task.file, longest_side);
  const auto image = std::make_shared<const Image>(std::move(picture.image));
  Senses senses{task, inference, pool, stop};
  senses.heed_stop();

  std::shared_future<std::vector<models::TextRegion>> regions;
  senses.attempt(Analyser::screen_text, [&] { regions = senses.find_text(image); });
  const Look look{senses, image, picture.full_size};
  View view;
  senses.attempt(Analyser::shots,
                 [&] { view.preview = decode::to_jpeg(resized(*image, fitted(image->size, preview_side))); });

  Batch batch;
  senses.attempt(Analyser::screen_text,
                 [&] { batch.findings = read_lines(senses, image, senses.await(regions), picture.full_size); });
  for (const auto& object : look.objects(senses)) batch.findings.push_back(object_finding(object, {}));
  const auto sight = look.sight(senses);
  batch.findings.append_range(scene_findings(sight, {}));
  view.vector = sight.vector;
  if (!view.vector.empty() || !view.preview.empty()) batch.views.push_back(std::move(view));

  Bookmark end{.finished = true, .outcome = {senses.failures(), {}}};
  if (picture.damage) end.outcome.warnings.push_back(*picture.damage);
  batch.bookmark = end.written();
  receiver.keep(std::move(batch));
  receiver.progress(1);
  return end.outcome;
}

}  // namespace pinakes::analyse
