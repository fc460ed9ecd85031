#include "core/pool.hpp"

#include <algorithm>
#include <utility>

namespace pinakes {

Pool::Pool(int threads) {
  for (int i = 0; i < threads; ++i) threads_.emplace_back([this] { serve(); });
}

Pool::~Pool() {
  {
    const std::scoped_lock lock{mutex_};
    closing_ = true;
  }
  changed_.notify_all();
}

void Pool::post(Lane lane, std::move_only_function<void()> work) {
  {
    const std::scoped_lock lock{mutex_};
    lanes_[std::to_underlying(lane)].push_back(std::move(work));
  }
  changed_.notify_one();
}

void Pool::serve() {
  const auto has_work = [](const auto& lane) { return !lane.empty(); };
  while (true) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return closing_ || std::ranges::any_of(lanes_, has_work); });
    auto* const lane = std::ranges::find_if(lanes_, has_work);
    if (lane == lanes_.end()) return;
    auto work = std::move(lane->front());
    lane->pop_front();
    lock.unlock();
    work();
  }
}

}  // namespace pinakes
