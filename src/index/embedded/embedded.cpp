#include <mutex>

#include "core/log.hpp"
#include "index/embedded/folder.hpp"
#include "index/embedded/scan.hpp"
#include "index/index.hpp"

namespace pinakes::index {
namespace {

/// Lets searches and a merge share a log that serves one caller at a time.
class SharedLog final : public Log {
 public:
  explicit SharedLog(Log& log) : log_{log} {}

  std::string identity() override { return log_.identity(); }

  std::vector<Change> after(std::int64_t sequence, int most) override {
    const std::scoped_lock lock{mutex_};
    return log_.after(sequence, most);
  }

 private:
  Log& log_;
  std::mutex mutex_;
};

class EmbeddedIndex final : public Index {
 public:
  EmbeddedIndex(const std::filesystem::path& folder, Log& log) : log_{log}, folder_{folder, log.identity()} {}

  std::shared_ptr<const Snapshot> snapshot() override;

  void settle() override {
    const auto lock = folder_.lock(true);
    try {
      write(lock, stored(folder_.manifest()), false);
    } catch (const Damage& damage) {
      report(damage);
      write(lock, {}, true);
    }
  }

  /// A shelf to use in place of one that met damage.
  std::shared_ptr<const Shelf> repair(const Damage& damage) {
    const std::scoped_lock lock{mutex_};
    return rebuild(damage);
  }

 private:
  static void report(const Damage& damage) { log::warn(std::format("Making the index again: {}", damage.what())); }

  Shelf stored(const std::string& manifest) {
    auto shelf = folder_.shelf(manifest);
    if (!shelf.follows(log_)) throw Damage{"the database is older than the index"};
    return shelf;
  }

  void write(const Folder::Lock& lock, Shelf shelf, bool anew) {
    const Keep keep = [&](std::string bytes) { return folder_.keep(lock, std::move(bytes)); };
    if (shelf.catch_up(log_, keep) || anew) folder_.publish(lock, shelf);
    while (shelf.merge(log_, keep)) folder_.publish(lock, shelf);
  }

  std::shared_ptr<const Shelf> current() {
    const std::scoped_lock lock{mutex_};
    for (;;) {
      const auto manifest = folder_.manifest();
      try {
        if (manifest.empty() && !shelf_) return rebuild(std::nullopt);
        return adopt(manifest, shelf_ && manifest == manifest_ ? *shelf_ : stored(manifest));
      } catch (const Damage& damage) {
        // Where the manifest has changed meanwhile, a writer has only merged a file away.
        if (folder_.manifest() == manifest) return rebuild(damage);
      }
    }
  }

  /// Adds the tail: what the log has beyond the files, held in memory.
  std::shared_ptr<const Shelf> adopt(const std::string& manifest, Shelf shelf) {
    shelf.catch_up(log_, Sealed::hold);
    manifest_ = manifest;
    return shelf_ = std::make_shared<const Shelf>(std::move(shelf));
  }

  std::shared_ptr<const Shelf> rebuild(const std::optional<Damage>& damage) {
    if (damage) report(*damage);
    try {
      write(folder_.lock(false), {}, true);
      const auto manifest = folder_.manifest();
      return adopt(manifest, stored(manifest));
    } catch (const Error& error) {
      // A search neither waits for a writer nor needs a disk that can be written to.
      log::debug(std::format("Keeping the index in memory: {}", error.what()));
      return adopt(folder_.manifest(), {});
    }
  }

  SharedLog log_;
  Folder folder_;
  std::mutex mutex_;
  std::string manifest_;  ///< The one that `shelf_` stands for.
  std::shared_ptr<const Shelf> shelf_;
};

class EmbeddedSnapshot final : public Snapshot {
 public:
  EmbeddedSnapshot(EmbeddedIndex& index, std::shared_ptr<const Shelf> shelf)
      : index_{index}, shelf_{std::move(shelf)} {}

  bool holds(Space space) const override { return read(scan::holds, space); }

  std::vector<Candidate> candidates(const Request& request) const override { return read(scan::candidates, request); }

  std::vector<Candidate> latest(const Filter& filter, std::size_t most) const override {
    return read(scan::latest, filter, most);
  }

 private:
  /// Blocks are checked as they are read, so damage may come to light as late as this.
  template <class Scan, class... Args>
  std::invoke_result_t<Scan, std::span<const Part>, Args...> read(Scan scan, const Args&... args) const {
    try {
      return scan(shelf_.load()->parts, args...);
    } catch (const Damage& damage) {
      shelf_ = index_.repair(damage);
      return scan(shelf_.load()->parts, args...);
    }
  }

  EmbeddedIndex& index_;
  mutable std::atomic<std::shared_ptr<const Shelf>> shelf_;
};

std::shared_ptr<const Snapshot> EmbeddedIndex::snapshot() {
  return std::make_shared<EmbeddedSnapshot>(*this, current());
}

}  // namespace

std::unique_ptr<Index> open_embedded(const std::filesystem::path& folder, Log& log) {
  return std::make_unique<EmbeddedIndex>(folder, log);
}

}  // namespace pinakes::index
