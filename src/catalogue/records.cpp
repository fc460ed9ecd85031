#include "catalogue/records.hpp"

#include "catalogue/contents.hpp"
#include "catalogue/results.hpp"

namespace pinakes::catalogue {
namespace {

template <class T>
std::optional<T> unless_empty(T value) {
  return value == T{} ? std::nullopt : std::optional{std::move(value)};
}

// A file that can no longer be read keeps its old content, in case it comes back, but shows none of it.
bool shows_content(const Item& item) { return item.content && item.state != State::failed; }

}  // namespace

Record brief_record(store::Sql& sql, const Item& item) {
  Record record{.id = item.id,
                .path = item.path,
                .name = item.path.filename(),
                .state = item.state.value_or(State::queued),
                .error = item.error,
                .collection = item.collection,
                .offline = unless_empty(item.offline),
                .sidecars = unless_empty(std::vector<std::string>{item.sidecars.begin(), item.sidecars.end()})};
  if (!shows_content(item)) return record;

  auto content = content_with_id(sql, *item.content).value();
  if (!item.state) {
    record.state = content.state;
    record.error = content.error;
  }
  record.kind = content.probe.kind;
  record.sha256 = content.sha256;
  record.media = content.probe.media;
  record.captured = unless_empty(content.probe.captured);
  record.tags = unless_empty(std::move(content.tags));
  record.warnings = unless_empty(std::move(content.warnings));
  record.missing = unless_empty(std::move(content.missing));
  return record;
}

Record full_record(store::Sql& sql, const store::Blobs& blobs, const Item& item) {
  auto record = brief_record(sql, item);
  record.findings.emplace();
  if (!shows_content(item)) return record;

  record.findings = findings_of(sql, *item.content);
  for (const auto& view : views_of(sql, *item.content)) {
    if (view.preview.empty()) continue;
    if (!record.previews) record.previews.emplace();
    record.previews->push_back({view.at, blobs.address(view.preview)});
  }
  return record;
}

}  // namespace pinakes::catalogue
