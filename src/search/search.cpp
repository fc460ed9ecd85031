#include "search/search.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/error.hpp"
#include "core/log.hpp"
#include "search/meaning.hpp"
#include "search/reasons.hpp"
#include "text/script.hpp"
#include "text/sentences.hpp"
#include "text/terms.hpp"

namespace pinakes::search {
namespace {

/// Where the library has one of the query's words, the query is no nonsense, and a weaker best hit will do.
constexpr double least_with_a_word = 0.1;
/// Hits with this share of the best one's score are shown beside it, even if they would not be alone.
constexpr double share_of_best = 1.0 / 3;

constexpr std::size_t longest_query = 10'000;

/// A search goes on without a model that cannot be had, and says so once.
Vector unless_unavailable(std::string_view role, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.fault() == Fault::stopped) throw;
    static std::atomic_flag told;
    if (!told.test_and_set()) log::warn(std::format("Searching without the {} model: {}", role, error.what()));
    return {};
  }
}

index::Request request_for(const index::Snapshot& index, const Query& query, std::string_view words,
                           models::Inference& inference) {
  // Many hits may merge into one moment.
  index::Request request{.terms = text::sought_terms(words),
                         .filter = query.filter,
                         .depth = 100 + 4 * static_cast<std::size_t>(query.limit)};
  if (!words.empty() && index.holds(index::Space::meaning)) {
    request.meaning = unless_unavailable("text", [&] { return sought_meaning(inference.text(), words); });
  }
  if ((query.like || query.pictures_know_words) && index.holds(index::Space::look)) {
    const auto imagined = [&] { return inference.picture().imagine(words).value_or(Vector{}); };
    request.look = query.like ? inference.picture().see(*query.like).vector : unless_unavailable("picture", imagined);
  }
  return request;
}

/// About 0 for an unrelated entry; meaning and words can each add about 1.
double score_of(const index::Candidate& candidate, bool by_picture) {
  // BM25 alone would slight a long passage in a library of short labels, so having the words at all counts too.
  const double words = candidate.words + candidate.covered / 2;
  if (by_picture) return candidate.look ? *candidate.look + candidate.meaning.value_or(0) + words : 0;
  if (!candidate.look) return candidate.meaning.value_or(0) + words;
  // Between SigLIP's words and pictures, cosines run from under 0.05 for strangers to 0.2 for a close match.
  const double look = (*candidate.look - 0.05) / 0.15;
  return (look + candidate.meaning.value_or(look)) / 2 + words;
}

/// A lone Chinese character does not count: most texts have some of any handful.
bool have_a_word(const std::vector<Scored>& hits, std::vector<std::string> terms) {
  std::erase_if(terms, [](const std::string& term) { return text::code_points(term).size() == 1; });
  return std::ranges::any_of(hits, [&](const Scored& hit) {
    const auto is_found = [&](const Evidence& evidence) { return matches(evidence, terms); };
    return hit.candidate.words > 0 && std::ranges::any_of(hit.candidate.entry.evidence, is_found);
  });
}

/// The candidates that are worth showing, the best first.
std::vector<Scored> related(std::vector<index::Candidate> candidates, const std::vector<std::string>& terms,
                            bool by_picture) {
  std::vector<Scored> hits;
  hits.reserve(candidates.size());
  for (auto& candidate : candidates) {
    const double score = score_of(candidate, by_picture);
    hits.push_back({std::move(candidate), score});
  }
  std::ranges::stable_sort(hits, std::greater{}, &Scored::score);
  const double best = hits.empty() ? 0 : hits.front().score;
  if (best < least_with_a_word || (best < least_related && !have_a_word(hits, terms))) return {};
  const double least = std::min(best * share_of_best, least_related);
  std::erase_if(hits, [&](const Scored& hit) { return hit.score < least; });
  return hits;
}

std::vector<Match> listed(const index::Snapshot& index, const Query& query) {
  std::vector<Match> found;
  for (const auto& each : index.latest(query.filter, query.limit)) {
    found.push_back({.item = each.item, .text = excerpt(each.entry, {})});
  }
  return found;
}

}  // namespace

std::vector<Match> search(const index::Snapshot& index, const Query& query, models::Inference& inference) {
  if (query.words.size() > longest_query) throw Error{Fault::usage, "a query has at most {} bytes", longest_query};
  const auto words = text::trimmed(query.words);
  if (words.empty() && !query.like)
    return query.filter == index::Filter{} ? std::vector<Match>{} : listed(index, query);

  const auto request = request_for(index, query, words, inference);
  const auto hits = related(index.candidates(request), request.terms, query.like.has_value());
  std::vector<Match> found;
  for (const auto& moment : moments_among(hits)) {
    if (std::ssize(found) >= query.limit) break;
    found.push_back(explained(moment, request.terms));
    found.back().score = std::round(moment.score * 1e4) / 1e4;
  }
  return found;
}

}  // namespace pinakes::search
