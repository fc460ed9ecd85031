#pragma once

#include <array>
#include <boost/describe/enum.hpp>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace pinakes {

/// Work in the light lane (pictures, documents) goes before that in the heavy one (video, sound).
BOOST_DEFINE_ENUM_CLASS(Lane, light, heavy)

/// The threads that run every model, one call to a thread. A task must not wait for another task.
class Pool {
 public:
  explicit Pool(int threads);
  /// Finishes the tasks that are still waiting.
  ~Pool();

  [[nodiscard]] int size() const { return static_cast<int>(threads_.size()); }

  /// Runs `work` in its lane's turn. The future does not wait when it is dropped, so `work` must own what it uses.
  template <class Work>
  auto submit(Lane lane, Work work) {
    std::packaged_task<std::invoke_result_t<Work>()> task{std::move(work)};
    auto result = task.get_future();
    post(lane, std::move(task));
    return result;
  }

  /// As `submit`, for work that reports by other means and does not throw.
  void post(Lane lane, std::move_only_function<void()> work);

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<std::deque<std::move_only_function<void()>>, 2> lanes_;
  int light_in_a_row_ = 0;
  bool closing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace pinakes
