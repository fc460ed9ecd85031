#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <random>

#include "core/error.hpp"
#include "index/memory_log.hpp"
#include "search/entries.hpp"
#include "search/search.hpp"
#include "support/scratch.hpp"
#include "text/terms.hpp"

namespace pinakes::search {

/// A text means the sum of its terms, each of which points its own way.
class WordBag : public models::TextModel {
 public:
  explicit WordBag(std::size_t seed = 0) : seed_{seed} {}

  mutable std::atomic<int> calls = 0;

  [[nodiscard]] Vector embed(std::string_view text, models::Purpose) const override {
    ++calls;
    Vector meaning(512);
    for (const auto& term : text::sought_terms(text)) {
      std::minstd_rand random{static_cast<unsigned>(std::hash<std::string>{}(term) + seed_)};
      for (float& value : meaning) value += random() % 1024 < 512 ? 1 : -1;
    }
    normalise(meaning);
    return meaning;
  }

 private:
  std::size_t seed_;
};

/// Sees a picture as its first pixel, and imagines only "red".
class Colours : public models::PictureModel {
 public:
  [[nodiscard]] models::Sight see(const Image& image) const override {
    Vector colour(image.pixels.begin(), image.pixels.begin() + 3);
    normalise(colour);
    return {colour};
  }

  [[nodiscard]] std::optional<Vector> imagine(std::string_view description) const override {
    return Vector{description == "red" ? 0.15F : 0, 0, 0};
  }
};

inline Place during(Seconds start, Seconds end) { return {.start = start, .end = end}; }

inline Finding shot(Seconds start, Seconds end) { return {FindingType::shot, Analyser::shots, during(start, end)}; }

inline Finding object(const std::string& name, std::optional<Seconds> time = {}, int side = 100, double sure = 0.99) {
  return {
      FindingType::object, Analyser::objects, {.start = time, .end = time, .box = Box{0, 0, side, side}}, name, sure};
}

inline Finding scene(const std::string& name, double confidence, std::optional<Seconds> time = {}) {
  return {FindingType::scene, Analyser::scenes, {.start = time, .end = time}, name, confidence};
}

inline Finding said(const std::string& words, Seconds start, Seconds end) {
  return {FindingType::speech, Analyser::speech, during(start, end), words};
}

inline Finding on_screen(const std::string& words, const Place& at) {
  return {FindingType::screen_text, Analyser::screen_text, at, words};
}

inline Finding passage(const std::string& words, std::int64_t offset = 0) {
  return {FindingType::text, Analyser::text, {.offset = offset, .length = std::ssize(words)}, words};
}

/// Findings in, matches out, through the real index. An item's id is its name.
class SmallLibrary : public ::testing::Test, private models::Inference {
 protected:
  void add(const std::string& name, const std::vector<Finding>& findings, const std::vector<View>& views = {}) {
    log_.put(name, index::Listing{.name = name,
                                  .tags = tags_of(findings),
                                  .entries = entries_of(findings, views, text_model, pool, Lane::light)});
  }

  std::vector<Match> find(const Query& query) { return search(*index_->snapshot(), query, *this); }
  std::vector<Match> find(const char* words) { return find(Query{words}); }

  std::vector<std::string> items(const Query& query) {
    std::vector<std::string> names;
    for (const auto& match : find(query)) names.push_back(match.item);
    return names;
  }

  std::vector<Place> places(const char* words) {
    std::vector<Place> all;
    for (const auto& match : find(words)) all.push_back(match.at);
    return all;
  }

  Pool pool{2};
  WordBag word_bag;
  const models::TextModel* text_model = &word_bag;
  int picture_loads = 0;

 private:
  [[noreturn]] static void lacking() { throw Error{Fault::refused, "no such model"}; }

  const models::SpeechModel& speech() override { lacking(); }
  const models::ObjectModel& objects() override { lacking(); }
  const models::OcrModel& ocr() override { lacking(); }

  const models::TextModel& text() override {
    if (text_model == nullptr) lacking();
    return *text_model;
  }

  const models::PictureModel& picture() override {
    ++picture_loads;
    return colours_;
  }

  Colours colours_;
  testing::Scratch scratch_;
  testing::MemoryLog log_;
  std::unique_ptr<index::Index> index_ = index::open_embedded(scratch_.path(), log_);
};

}  // namespace pinakes::search
