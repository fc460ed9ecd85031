#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <mutex>

#include "index/log.hpp"

namespace pinakes::testing {

/// A database's change log, in memory.
class MemoryLog : public index::Log {
 public:
  std::string name = "one library";
  bool forgets_replaced = true;
  std::vector<index::Change> changes;
  std::function<void()> on_read = [] {};

  void put(const std::string& item, std::optional<index::Listing> listing) {
    const std::scoped_lock lock{mutex_};
    const auto sequence = changes.empty() ? 1 : changes.back().sequence + 2;
    if (forgets_replaced) std::erase_if(changes, [&](const auto& change) { return change.item == item; });
    changes.push_back({sequence, item, std::move(listing)});
  }

  [[nodiscard]] std::map<std::string, index::Listing> items() const {
    std::map<std::string, index::Listing> now;
    for (const auto& change : changes) {
      now.erase(change.item);
      if (change.listing) now[change.item] = *change.listing;
    }
    return now;
  }

  std::string identity() override { return name; }

  std::vector<index::Change> after(std::int64_t sequence, int most) override {
    on_read();
    const std::scoped_lock lock{mutex_};
    const auto first = std::ranges::upper_bound(changes, sequence, {}, &index::Change::sequence);
    return {first, first + std::min<std::ptrdiff_t>(most, changes.end() - first)};
  }

 private:
  std::mutex mutex_;
};

}  // namespace pinakes::testing
