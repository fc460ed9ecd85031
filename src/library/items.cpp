#include <algorithm>

#include "catalogue/records.hpp"
#include "core/error.hpp"
#include "library/lookup.hpp"
#include "library/shift.hpp"
#include "library/walk.hpp"
#include "pipeline/plan.hpp"

namespace pinakes::library {
namespace {

using catalogue::Item;
using Visit = std::function<void(const std::vector<Item>&)>;

// Visits what each id or path stands for, and reports those that stand for nothing.
void for_items_named(store::Database& database, const std::vector<std::string>& names, Observer& observer,
                     const Visit& visit) {
  for (const auto& name : names) {
    bool any = false;
    const auto visit_listed = [&](const std::vector<Item>& items) {
      any = any || std::ranges::any_of(items, [](const Item& item) { return item.state != State::skipped; });
      visit(items);
    };
    if (const auto item = database.ask([&](store::Sql& sql) { return catalogue::item_with_id(sql, name); })) {
      visit_listed({*item});
    } else if (!name.empty()) {
      for_items_at(database, settled_path(name), visit_listed);
    }
    if (!any) observer.problem(name + ": the library has no such item");
  }
}

// The item as it is now, unless it is gone or not for listing.
std::optional<Item> current(store::Sql& sql, const Item& seen) {
  auto item = catalogue::item_with_id(sql, seen.id);
  return item && item->state != State::skipped ? item : std::nullopt;
}

Visit giving(store::Database& database, std::function<Record(store::Sql&, const Item&)> make, Each<Record> each) {
  return [&database, make = std::move(make), each = std::move(each)](const std::vector<Item>& items) {
    for (const auto& seen : items) {
      const auto record = database.ask([&](store::Sql& sql) {
        return current(sql, seen).transform([&](const Item& item) { return make(sql, item); });
      });
      if (record) each(*record);
    }
  };
}

}  // namespace

void Library::run(const List& list, const Each<Record>& each) {
  const auto storage = pipeline::Storage::open(folder_);
  for_items_at(*storage.database, "/", giving(*storage.database, catalogue::brief_record, [&](const Record& record) {
    if (!list.collection || record.collection == list.collection) each(record);
  }));
}

void Library::run(const Show& show, const Each<Record>& each) {
  if (show.all != show.items.empty()) throw Error{Fault::usage, "name the items to show, or give --all"};
  const auto storage = pipeline::Storage::open(folder_);
  const auto in_full = [&](store::Sql& sql, const Item& item) { return full_record(sql, *storage.blobs, item); };
  const auto give = giving(*storage.database, in_full, each);
  if (show.all) for_items_at(*storage.database, "/", give);
  for_items_named(*storage.database, show.items, observer_, give);
}

void Library::run(const Remove& remove, const Each<Record>& each) {
  const auto storage = pipeline::Storage::open(folder_);
  for_items_named(*storage.database, remove.items, observer_, [&](const std::vector<Item>& items) {
    std::vector<Record> removed;
    storage.database->write([&](store::Sql& sql) {
      for (const auto& seen : items) {
        const auto item = catalogue::item_with_id(sql, seen.id);
        if (!item) continue;
        if (item->state != State::skipped) removed.push_back(catalogue::brief_record(sql, *item));
        pipeline::remove_item(sql, *item);
      }
    });
    for (const auto& record : removed) each(record);
  });
  tidy(storage);
}

}  // namespace pinakes::library
