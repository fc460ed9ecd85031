#include "library/lookup.hpp"

namespace pinakes::library {

void for_items_at(store::Database& database, const std::filesystem::path& path,
                  const std::function<void(const std::vector<catalogue::Item>&)>& visit) {
  constexpr int page_size = 1000;
  if (const auto item = database.ask([&](store::Sql& sql) { return catalogue::item_at(sql, path); })) visit({*item});
  std::filesystem::path after;
  const auto next_page = [&](store::Sql& sql) { return catalogue::items_under(sql, path, after, page_size); };
  for (auto page = database.ask(next_page); !page.empty(); page = database.ask(next_page)) {
    visit(page);
    after = page.back().path;
  }
}

}  // namespace pinakes::library
