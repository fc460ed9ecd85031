#include "search/meaning.hpp"

#include <algorithm>
#include <array>

#include "text/script.hpp"

namespace pinakes::search {
namespace {

constexpr std::array gibberish{"xkq",  "jfkd wpeo", "lorem mnbv", "hgtr plok ujmy",
                               "咣蚧", "圪嫫洹",    "蛏钆阢鬲",   "thing"};
constexpr std::array unrelated_texts{"The committee approved the budget for next year.",
                                     "A fox slept under the old oak tree.", "Preheat the oven and whisk three eggs.",
                                     "The telescope found a distant galaxy."};

/// How much a query's likeness to gibberish counts against every entry.
constexpr float doubt = 0.5F;

}  // namespace

Vector sought_meaning(const models::TextModel& model, std::string_view query) {
  auto meaning = model.embed(text::simplified(query), models::Purpose::query);
  meaning.push_back(1);
  return meaning;
}

Vector plain_meaning(const models::TextModel& model, std::string_view text) {
  return model.embed(text::simplified(text), models::Purpose::passage);
}

std::shared_ptr<Lens> Lens::of(const models::TextModel& model) {
  // A model is known by an answer, since its address may be one that another model had.
  auto signature = plain_meaning(model, "boat");
  static std::mutex mutex;
  static std::shared_ptr<Lens> last;
  const std::scoped_lock lock{mutex};
  if (!last || last->signature_ != signature) last = std::make_shared<Lens>(model, std::move(signature));
  return last;
}

Lens::Lens(const models::TextModel& model, Vector signature) : signature_{std::move(signature)} {
  for (const auto* text : gibberish) accumulate(gibberish_, model.embed(text, models::Purpose::query));
  normalise(gibberish_);

  std::vector<Vector> queries;
  std::vector<Vector> entries;
  for (const auto* text : unrelated_texts) {
    queries.push_back(sought_meaning(model, text));
    entries.push_back(focused(plain_meaning(model, text)));
  }
  constexpr auto count = unrelated_texts.size();
  float unrelated = 0;
  float same = 0;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < count; ++j) (i == j ? same : unrelated) += dot(queries[i], entries[j]);
  }
  unrelated_ = unrelated / (count * (count - 1));
  same_ = std::max(same / count, unrelated_ + 0.1F);
}

Vector Lens::focused(Vector plain) const {
  accumulate(plain, gibberish_, -dot(plain, gibberish_));
  normalise(plain);
  accumulate(plain, gibberish_, -doubt);
  plain.push_back(-unrelated_);
  for (float& value : plain) value /= same_ - unrelated_;
  return plain;
}

Vector Lens::label(const models::TextModel& model, const std::string& text) {
  std::unique_lock lock{mutex_};
  if (const auto known = labels_.find(text); known != labels_.end()) return known->second;
  lock.unlock();
  auto plain = plain_meaning(model, text);
  lock.lock();
  return labels_[text] = std::move(plain);
}

}  // namespace pinakes::search
