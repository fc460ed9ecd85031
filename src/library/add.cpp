#include <algorithm>
#include <unordered_set>

#include "core/error.hpp"
#include "library/lookup.hpp"
#include "library/shift.hpp"
#include "library/typed.hpp"
#include "library/walk.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/stamp.hpp"

namespace pinakes::library {
namespace {

constexpr std::size_t files_a_transaction = 2000;

// Returns how many went offline.
std::int64_t mark_the_missing(store::Database& database, const Walk& found) {
  std::unordered_set<std::string_view> present;
  for (const auto& file : found.files) present.insert(file.path.native());
  std::int64_t count = 0;
  for (const auto& root : found.roots) {
    for_items_at(database, root, [&](std::vector<catalogue::Item> items) {
      std::erase_if(items, [&](const auto& item) {
        return item.offline || present.contains(item.path.native()) || !pipeline::is_missing(item.path);
      });
      if (items.empty()) return;
      database.write([&](store::Sql& sql) {
        for (const auto& seen : items) {
          if (auto item = catalogue::item_at(sql, seen.path)) pipeline::mark_missing(sql, *item);
        }
      });
      count += std::ssize(items);
    });
  }
  return count;
}

// Returns how many need no work.
std::int64_t take_all_in(store::Database& database, std::span<const pipeline::Arrival> files,
                         const pipeline::Wishes& wishes) {
  std::int64_t unchanged = 0;
  for (; !files.empty(); files = files.subspan(std::min(files.size(), files_a_transaction))) {
    database.write([&](store::Sql& sql) {
      for (const auto& file : files.first(std::min(files.size(), files_a_transaction))) {
        unchanged += pipeline::take_in(sql, file, wishes) ? 0 : 1;
      }
    });
  }
  return unchanged;
}

std::string summary(const Tally& tally, std::int64_t unchanged, std::int64_t missing) {
  auto line = std::to_string(tally.done) + " catalogued";
  for (const auto& [count, what] : {std::pair{tally.failed, "failed"},
                                    {tally.skipped, "skipped (of other types)"},
                                    {missing, "no longer where they were"}}) {
    if (count > 0) line += ", " + std::to_string(count) + " " + what;
  }
  return unchanged == 0 ? line : line + "; " + std::to_string(unchanged) + " had not changed";
}

}  // namespace

void Library::run(const Add& add, const Each<Record>& each) {
  if (std::ranges::contains(add.paths, "")) throw Error{Fault::usage, "a path is empty"};
  pipeline::Wishes wishes{add.collection.transform(collection_name), add.language.transform(language_code)};
  const auto found = walk(add.paths, add.exclude, folder_, observer_);
  // A mistyped path must not leave a new library behind.
  const bool all_missing = std::ranges::all_of(found.roots, pipeline::is_missing);
  if (all_missing && !pipeline::Storage::exists(folder_)) return;

  const auto storage = pipeline::Storage::create(folder_);
  Shift shift{storage, worker_command_, observer_, add.priority};
  wishes.urgency = shift.urgency();
  const auto missing = mark_the_missing(*storage.database, found);
  const auto unchanged = take_all_in(*storage.database, found.files, wishes);

  std::vector<std::filesystem::path> paths;
  paths.reserve(found.files.size());
  for (const auto& file : found.files) paths.push_back(file.path);
  const auto tally = shift.see_through(paths, each, [&](const auto& path) { return found.named.contains(path); });
  for (const auto& [lack, count] : tally.lacking) {
    observer_.note(std::format("{} made without {}, until `pinakes jobs retry`: {}", count, lack.first, lack.second));
  }
  observer_.note(summary(tally, unchanged, missing));
}

}  // namespace pinakes::library
