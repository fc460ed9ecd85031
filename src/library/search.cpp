#include "search/search.hpp"

#include <algorithm>
#include <future>

#include "catalogue/records.hpp"
#include "core/error.hpp"
#include "core/printable.hpp"
#include "core/settings.hpp"
#include "decode/picture.hpp"
#include "library/library.hpp"
#include "library/typed.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/storage.hpp"

namespace pinakes::library {
namespace {

constexpr int most_hits = 10'000;
constexpr int like_side = 1024;

using Matches = std::vector<search::Match>;

search::Query shared_part(const Search& search) {
  if (search.limit < 1 || search.limit > most_hits) throw Error{Fault::usage, "the limit is from 1 to {}", most_hits};
  search::Query query{.filter = {.kinds = search.kinds,
                                 .collections = search.collections,
                                 .tags = search.tags,
                                 .since = search.since.transform(first_day),
                                 .until = search.until.transform(last_day)},
                      .limit = search.limit};
  if (query.filter.until && query.filter.since > query.filter.until) {
    throw Error{Fault::usage, "no day is both since {} and until {}", *search.since, *search.until};
  }
  if (search.like) query.like = decode::read_picture(*search.like, like_side).image;
  return query;
}

std::vector<Matches> match_all(const pipeline::Storage& storage, const std::vector<std::string>& texts,
                               search::Query shared) {
  pipeline::StoredPins pins{*storage.database};
  pipeline::ChangeLog log{*storage.database};
  Pool pool{thread_count()};
  const auto inference = models::local_inference(pins, pool, [](const models::Download&) {});

  // The text model loads while the index is opened.
  std::jthread warming;
  const bool any_words = std::ranges::any_of(texts, [](const auto& text) { return !text.empty(); });
  if (any_words && pins.get(models::Role::text)) {
    warming = std::jthread{pipeline::warm, std::ref(*inference), models::Role::text};
  }
  shared.pictures_know_words = pins.get(models::Role::picture).transform(models::understands_text).value_or(false);
  const auto index = index::open_embedded(storage.index_folder(), log);
  const auto snapshot = index->snapshot();

  std::vector<std::future<Matches>> coming;
  coming.reserve(texts.size());
  for (const auto& text : texts) {
    coming.push_back(pool.submit(Lane::light, [&] {
      auto query = shared;
      query.words = valid_utf8(text);
      return search::search(*snapshot, query, *inference);
    }));
  }
  // They borrow from this frame, so all must end before any may throw.
  for (const auto& matches : coming) matches.wait();
  std::vector<Matches> all;
  all.reserve(coming.size());
  for (auto& matches : coming) all.push_back(matches.get());
  return all;
}

std::vector<Hit> hits_of(store::Sql& sql, const Matches& matches) {
  std::vector<Hit> hits;
  for (const auto& match : matches) {
    const auto item = catalogue::item_with_id(sql, match.item);
    const auto record = item ? catalogue::brief_record(sql, *item) : Record{};
    if (!record.kind) continue;  // It was removed in the meantime.
    Hit hit{record.id, record.path, record.name, *record.kind, match.at, match.text, match.score, {}, record.offline};
    for (const auto type : match.why) hit.why.push_back(name_of(type));
    if (match.by_name) hit.why.emplace_back("name");
    hits.push_back(std::move(hit));
  }
  return hits;
}

}  // namespace

void Library::run(const Search& search, const Each<Found>& each) {
  if (search.like) require(Right::administer, "search --like");
  const auto shared = shared_part(search);
  const auto storage = pipeline::Storage::open(folder_);
  auto& database = *storage.database;

  // If a model was replaced in the meantime, its vectors may have been compared with the old one's.
  std::vector<Matches> all;
  for (std::int64_t before = -1, now = 0; (now = database.ask(pipeline::model_changes)) != before; before = now) {
    all = match_all(storage, search.queries, shared);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    each({search.queries[i], database.ask([&](store::Sql& sql) { return hits_of(sql, all[i]); })});
  }
}

}  // namespace pinakes::library
