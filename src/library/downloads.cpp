#include "library/downloads.hpp"

#include <utility>

namespace pinakes::library {

Progress Downloads::after(const models::Download& news, Clock::time_point now) {
  // The news of a file's end may be lost, so one that has gone quiet is taken to be whole.
  std::erase_if(files_, [&](const auto& file) { return now - file.second.second > std::chrono::seconds{5}; });
  const Seconds passed = files_.empty() ? 0 : std::chrono::duration<Seconds>{now - last_news_}.count();
  last_news_ = now;
  files_[news.model + '/' + news.file] = {news, now};

  models::Download all{news.model};
  std::int64_t most_to_come = 0;
  for (const auto& [name, latest] : files_) {
    const auto& file = latest.first;
    all.bytes_done += file.bytes_done;
    all.bytes_total += file.bytes_total;
    if (file.bytes_total - file.bytes_done <= most_to_come) continue;
    most_to_come = file.bytes_total - file.bytes_done;
    all.model = file.model;
  }
  return {.time_left = time_left_.after(passed, static_cast<double>(all.bytes_total - all.bytes_done)),
          .download = all};
}

}  // namespace pinakes::library
