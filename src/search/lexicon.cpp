#include "search/lexicon.hpp"

#include <algorithm>

#include "text/sentences.hpp"

namespace pinakes::search {
namespace {

constexpr std::string_view kinds =
#include "search/kinds.inc"
    ;
constexpr std::string_view settings =
#include "search/settings.inc"
    ;

struct Row {
  Notion notion;
  std::vector<std::string_view> names;
};

std::string_view take_until(char separator, std::string_view& text) {
  const auto part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return text::trimmed(part);
}

std::vector<Row> rows_of(std::string_view table) {
  std::vector<Row> rows;
  for (table = text::trimmed(table); !table.empty();) {
    auto line = take_until('\n', table);
    auto& row = rows.emplace_back(Notion{take_until('|', line), take_until('|', line)});
    while (!line.empty()) row.names.push_back(take_until(',', line));
  }
  return rows;
}

std::vector<const Notion*> notions_in(const std::vector<Row>& rows, std::string_view name) {
  const auto fits = [&](std::string_view listed) {
    return listed.starts_with('*') ? name.ends_with(listed.substr(1)) : name == listed;
  };
  std::vector<const Notion*> notions;
  for (const auto& row : rows) {
    if (std::ranges::any_of(row.names, fits)) notions.push_back(&row.notion);
  }
  return notions;
}

}  // namespace

std::vector<const Notion*> kinds_of(std::string_view name) {
  static const auto rows = rows_of(kinds);
  return notions_in(rows, name);
}

std::vector<const Notion*> settings_of(std::string_view name) {
  static const auto rows = rows_of(settings);
  return notions_in(rows, name);
}

}  // namespace pinakes::search
