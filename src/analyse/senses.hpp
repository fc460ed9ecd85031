#pragma once

#include <functional>
#include <future>
#include <memory>

#include "analyse/analyse.hpp"

namespace pinakes::analyse {

using Failures = std::map<Analyser, Error>;

/// One task's use of the models. They load side by side on threads of their own, so that a download never holds up the
/// pool, and one that fails ends only its analyser. For the task's thread alone.
class Senses {
 public:
  using SharedImage = std::shared_ptr<const Image>;

  Senses(const Task& task, models::Inference& inference, Pool& pool, std::stop_token stop, Failures earlier = {});
  /// Calls off the runs that have not begun, and waits for the others.
  ~Senses();

  /// Whether the analyser is wanted and has not failed.
  [[nodiscard]] bool active(Analyser analyser) const;
  [[nodiscard]] const Failures& failures() const { return failures_; }
  /// Does an active analyser's work. Whatever that throws, but for a stop, becomes the analyser's failure.
  void attempt(Analyser analyser, const std::function<void()>& work);
  /// Throws `Fault::stopped` once a stop is requested.
  void heed_stop() const;

  /// Each of these waits until its model has loaded, and belongs inside `attempt`.
  [[nodiscard]] std::shared_future<models::Sight> see(SharedImage image);
  [[nodiscard]] std::shared_future<std::vector<models::Detection>> detect(SharedImage image);
  [[nodiscard]] std::shared_future<std::vector<models::TextRegion>> find_text(SharedImage image);
  [[nodiscard]] std::shared_future<std::optional<models::TextLine>> read(SharedImage image, models::TextRegion region);
  [[nodiscard]] const models::OcrModel& ocr() const { return *ocr_.get(); }

  /// Waits for a run, or until a stop is requested.
  template <class Result>
  const Result& await(const std::shared_future<Result>& run) const {
    while (run.wait_for(std::chrono::milliseconds{50}) != std::future_status::ready) heed_stop();
    return run.get();
  }

 private:
  template <class Work>
  auto submit(Work work);

  std::set<Analyser> wanted_;
  Failures failures_;
  Pool& pool_;
  Lane lane_;
  std::stop_token stop_;
  std::shared_future<const models::PictureModel*> picture_;
  std::shared_future<const models::ObjectModel*> objects_;
  std::shared_future<const models::OcrModel*> ocr_;
  struct Runs;
  std::shared_ptr<Runs> runs_;
};

}  // namespace pinakes::analyse
