#include <algorithm>
#include <cmath>
#include <map>

#include "search/draft.hpp"
#include "search/lexicon.hpp"

namespace pinakes::search {
namespace {

constexpr int objects_in_a_caption = 4;
constexpr double least_scene_in_a_caption = 0.05;
/// What a setting that a label only suggests counts for, beside the label itself.
constexpr double suggestion = 0.5;

/// "a dog", "two dogs", "a group of people".
std::string counted(const Seen& object) {
  const auto name = object.name();
  if (object.count == 1) return (name.find_first_of("aeiou") == 0 ? "an " : "a ") + name;
  const auto plural = name == "person" ? "people" : name.ends_with('s') ? name : name + "s";
  return (object.count == 2 ? "two " : object.count == 3 ? "three " : "a group of ") + plural;
}

std::string_view words_for_count(int count) {
  return count == 1 ? "" : count == 2 ? "two 两" : count == 3 ? "three 三" : "group crowd several many 一群 多";
}

std::string both_languages(const Notion& notion) {
  return std::string{notion.english}.append(" ").append(notion.chinese);
}

double hundredths(double weight) { return std::round(weight * 100) / 100; }

std::vector<Evidence> evidence_of(const Sight& sight) {
  std::vector<Evidence> evidence;
  std::map<std::pair<FindingType, const Notion*>, double> settings;
  for (const auto& seen : sight.seen) {
    const auto name = seen.name();
    auto aliases = seen.label.substr(name.size());
    for (const auto* kind : kinds_of(name)) aliases += " " + both_languages(*kind);
    // People count only the subject of a picture.
    if (evidence.empty()) aliases.append(" ").append(words_for_count(seen.count));
    evidence.push_back({seen.type, name, aliases, hundredths(seen.weight)});
    for (const auto* setting : settings_of(name)) settings[{seen.type, setting}] += seen.weight * suggestion;
  }
  for (const auto& [setting, weight] : settings) {
    evidence.push_back({setting.first, "", both_languages(*setting.second), hundredths(weight)});
  }
  return evidence;
}

/// A sentence model understands things in each other's company better than one by one.
std::string caption_of(const Sight& sight) {
  std::string caption;
  int objects = 0;
  for (const auto& seen : sight.seen) {
    const bool is_object = seen.type == FindingType::object;
    if (is_object ? ++objects > objects_in_a_caption : seen.confidence < least_scene_in_a_caption) continue;
    caption += (caption.empty() ? "" : ", ") + (is_object ? counted(seen) : seen.name());
  }
  return caption;
}

/// The objects together, or the scenes together, weigh about as much as the caption.
void add_labels(std::vector<Phrase>& phrases, const Sight& sight, FindingType type) {
  double total = 0;
  double squares = 0;
  for (const auto& seen : sight.seen) {
    if (seen.type != type) continue;
    total += seen.weight;
    squares += seen.weight * seen.weight;
  }
  // The length of their sum, were each label's vector as like the others as unlike.
  const double length = std::sqrt((total * total + squares) / 2);
  for (const auto& seen : sight.seen) {
    if (seen.type != type || length == 0) continue;
    phrases.push_back(
        {type == FindingType::object ? counted(seen) : seen.label, static_cast<float>(seen.weight / length), true});
  }
}

/// Ten breeds that are each unlikely make one dog that is certain.
void add_notions(std::vector<Phrase>& phrases, const Sight& sight,
                 std::vector<const Notion*> (*notions_of)(std::string_view)) {
  std::map<std::string_view, double> support;
  for (const auto& seen : sight.seen) {
    // Most pictures have a person, and the label does not tell a man from a child.
    if (seen.label == "person") continue;
    const double weight = seen.type == FindingType::object ? seen.weight / 2 : seen.weight;
    for (const auto* notion : notions_of(seen.name())) support[notion->english] += weight;
  }
  for (const auto& [words, sum] : support)
    phrases.push_back({std::string{words}, static_cast<float>(sum / (sum + 1)), true});
}

}  // namespace

Draft described(const Sight& sight) {
  Draft draft{{.at = sight.at, .evidence = evidence_of(sight)}};
  if (sight.view != nullptr) draft.entry.look = sight.view->vector;
  if (auto caption = caption_of(sight); !caption.empty()) draft.phrases.push_back({std::move(caption)});
  add_labels(draft.phrases, sight, FindingType::object);
  add_labels(draft.phrases, sight, FindingType::scene);
  add_notions(draft.phrases, sight, kinds_of);
  add_notions(draft.phrases, sight, settings_of);
  return draft;
}

}  // namespace pinakes::search
