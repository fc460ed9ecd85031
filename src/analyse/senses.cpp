#include "analyse/senses.hpp"

#include <atomic>
#include <shared_mutex>

namespace pinakes::analyse {

/// A run shares the lock while it uses a model, which may be gone once the task has ended.
struct Senses::Runs {
  std::shared_mutex under_way;
  std::atomic<bool> called_off = false;
};

Senses::Senses(const Task& task, models::Inference& inference, Pool& pool, std::stop_token stop, Failures earlier)
    : wanted_{task.analysers},
      failures_{std::move(earlier)},
      pool_{pool},
      lane_{task.probe.kind == Kind::picture ? Lane::light : Lane::heavy},
      stop_{std::move(stop)},
      runs_{std::make_shared<Runs>()} {
  constexpr auto now = std::launch::async;
  if (active(Analyser::scenes)) picture_ = std::async(now, [&inference] { return &inference.picture(); });
  if (active(Analyser::objects)) objects_ = std::async(now, [&inference] { return &inference.objects(); });
  if (active(Analyser::screen_text)) ocr_ = std::async(now, [&inference] { return &inference.ocr(); });
}

Senses::~Senses() {
  runs_->called_off = true;
  const std::scoped_lock wait{runs_->under_way};
}

bool Senses::active(Analyser analyser) const { return wanted_.contains(analyser) && !failures_.contains(analyser); }

void Senses::attempt(Analyser analyser, const std::function<void()>& work) {
  if (!active(analyser)) return;
  try {
    work();
  } catch (const Error& error) {
    if (error.fault() == Fault::stopped) throw;
    failures_.emplace(analyser, error);
  } catch (const std::exception& error) {
    failures_.emplace(analyser, Error{Fault::internal, "{}", error.what()});
  }
}

void Senses::heed_stop() const {
  if (stop_.stop_requested()) throw Error{Fault::stopped, "the analysis was stopped"};
}

template <class Work>
auto Senses::submit(Work work) {
  // The future keeps its task alive, so the work is moved out of it: the picture goes as soon as it has been seen.
  const auto run = [runs = runs_](Work& held) {
    const std::shared_lock lock{runs->under_way};
    const Work taken = std::move(held);
    return runs->called_off ? decltype(taken()){} : taken();
  };
  return pool_.submit(lane_, [run, work = std::move(work)] mutable { return run(work); }).share();
}

std::shared_future<models::Sight> Senses::see(SharedImage image) {
  return submit([model = await(picture_), image = std::move(image)] { return model->see(*image); });
}

std::shared_future<std::vector<models::Detection>> Senses::detect(SharedImage image) {
  return submit([model = await(objects_), image = std::move(image)] { return model->detect(*image); });
}

std::shared_future<std::vector<models::TextRegion>> Senses::find_text(SharedImage image) {
  return submit([model = await(ocr_), image = std::move(image)] { return model->find(*image); });
}

std::shared_future<std::optional<models::TextLine>> Senses::read(SharedImage image, models::TextRegion region) {
  return submit([model = await(ocr_), image = std::move(image), region] { return model->read(*image, region); });
}

}  // namespace pinakes::analyse
