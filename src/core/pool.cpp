#include "core/pool.hpp"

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
  // A film must go on while thousands of pictures pass, or it would overrun its time.
  constexpr int most_light_in_a_row = 4;
  auto& [light, heavy] = lanes_;
  while (true) {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return closing_ || !light.empty() || !heavy.empty(); });
    const bool heavy_turn = !heavy.empty() && (light.empty() || light_in_a_row_ >= most_light_in_a_row);
    auto& lane = heavy_turn ? heavy : light;
    if (lane.empty()) return;
    light_in_a_row_ = heavy_turn || heavy.empty() ? 0 : light_in_a_row_ + 1;
    auto work = std::move(lane.front());
    lane.pop_front();
    lock.unlock();
    work();
  }
}

}  // namespace pinakes
