#include "search/entries.hpp"

#include <algorithm>
#include <boost/scope/scope_exit.hpp>
#include <deque>
#include <map>

#include "search/draft.hpp"
#include "search/meaning.hpp"

namespace pinakes::search {
namespace {

/// Sets each draft's meaning to the plain sum of its phrases, embedding each distinct text once.
void work_out_meanings(std::span<Draft> drafts, const models::TextModel& model, Lens& lens, Pool& pool, Lane lane) {
  struct Use {
    Vector* sum;
    const Phrase* phrase;
  };
  std::map<std::string_view, std::vector<Use>> texts;
  for (auto& draft : drafts) {
    for (const auto& phrase : draft.phrases) texts[phrase.text].push_back({&draft.entry.meaning, &phrase});
  }

  std::deque<std::pair<std::future<Vector>, const std::vector<Use>*>> coming;
  // The tasks borrow from this frame.
  const boost::scope::scope_exit wait{[&] {
    for (const auto& [meaning, uses] : coming) meaning.wait();
  }};
  const auto take_next = [&] {
    auto [meaning, uses] = std::move(coming.front());
    coming.pop_front();
    const auto plain = meaning.get();
    for (const auto [sum, phrase] : *uses) accumulate(*sum, plain, phrase->weight);
  };
  for (const auto& [text, uses] : texts) {
    // Only a few at a time, so that a book does not stand in front of all other work.
    if (std::ssize(coming) > 2 * pool.size()) take_next();
    const auto& phrase = *uses.front().phrase;
    coming.emplace_back(
        pool.submit(lane,
                    [&] { return phrase.recurs ? lens.label(model, phrase.text) : plain_meaning(model, phrase.text); }),
        &uses);
  }
  while (!coming.empty()) take_next();
}

/// The mean of the parts. It shows the words of the most typical, but is not matched by them a second time.
Entry whole_of(std::span<const Entry> parts) {
  Entry whole{.whole = true};
  for (const auto& part : parts) {
    if (!part.meaning.empty()) accumulate(whole.meaning, part.meaning);
    if (!part.look.empty()) accumulate(whole.look, part.look);
  }
  normalise(whole.look);
  const auto typicality = [&](const Entry& part) { return dot(part.meaning, whole.meaning); };
  whole.evidence = std::ranges::max_element(parts, {}, typicality)->evidence;
  for (auto& evidence : whole.evidence) evidence = {evidence.type, evidence.text, "", 0};
  return whole;
}

}  // namespace

std::vector<Entry> entries_of(std::span<const Finding> findings, std::span<const View> views,
                              const models::TextModel* model, Pool& pool, Lane lane) {
  std::vector<Draft> drafts;
  for (const auto& sight : sights_in(findings, views)) drafts.push_back(described(sight));
  drafts.append_range(quoted(findings));

  std::shared_ptr<Lens> lens;
  if (model != nullptr && !drafts.empty()) {
    lens = pool.submit(lane, [model] { return Lens::of(*model); }).get();
    work_out_meanings(drafts, *model, *lens, pool, lane);
  }

  std::vector<Entry> entries;
  entries.reserve(drafts.size() + 1);
  for (auto& draft : drafts) {
    normalise(draft.entry.meaning);
    entries.push_back(std::move(draft.entry));
  }
  const auto is_a_part = [](const Entry& entry) { return entry.at.start || entry.at.offset || entry.at.page; };
  if (entries.size() > 1 && std::ranges::any_of(entries, is_a_part)) entries.insert(entries.begin(), whole_of(entries));
  for (auto& entry : entries) {
    if (!entry.meaning.empty()) entry.meaning = lens->focused(std::move(entry.meaning));
  }
  return entries;
}

std::vector<std::string> tags_of(std::span<const Finding> findings) {
  // A classifier's labels share one certainty between them, and a detector's do not.
  constexpr double sure_of_object = 0.9;
  constexpr double sure_of_scene = 0.3;
  std::map<std::string, double> prominence;
  for (const auto& [at, seen, view] : sights_in(findings, {})) {
    const Seconds length = at.start && at.end && *at.end > *at.start ? *at.end - *at.start : 1;
    for (const auto& each : seen) {
      const double sure = each.type == FindingType::object ? sure_of_object : sure_of_scene;
      if (each.confidence >= sure) prominence[each.name()] += each.weight * length;
    }
  }
  std::vector<std::string> tags;
  tags.reserve(prominence.size());
  for (const auto& [tag, weight] : prominence) tags.push_back(tag);
  std::ranges::stable_sort(tags, std::greater{}, [&](const std::string& tag) { return prominence.at(tag); });
  return tags;
}

}  // namespace pinakes::search
