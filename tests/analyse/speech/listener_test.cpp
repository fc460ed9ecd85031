#include "analyse/listener.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "core/error.hpp"
#include "models/families.hpp"
#include "support/hub_model.hpp"

namespace pinakes::analyse {
namespace {

using ::testing::HasSubstr;

class OnlySpeech final : public models::Inference {
 public:
  const models::SpeechModel& speech() override {
    if (!model) model = models::load_speech(*testing::hub_model("openai/whisper-small"), pool_);
    return *model;
  }
  const models::TextModel& text() override { throw Error{Fault::internal, "not wanted"}; }
  const models::PictureModel& picture() override { throw Error{Fault::internal, "not wanted"}; }
  const models::ObjectModel& objects() override { throw Error{Fault::internal, "not wanted"}; }
  const models::OcrModel& ocr() override { throw Error{Fault::internal, "not wanted"}; }

 private:
  Pool pool_{2};

 public:
  std::unique_ptr<models::SpeechModel> model;
};

/// eSpeak NG says a sentence in English from 1 s, two in Spanish from 5 s, and one in English from 11.4 s.
std::vector<float> two_languages(Seconds from = 0, Seconds to = 99) {
  decode::Recording recording{PINAKES_TESTS "/analyse/speech/two_languages.opus", {.sound_from = 0}};
  std::vector<float> samples;
  while (const auto piece = recording.next()) samples.append_range(std::get<decode::Sound>(*piece).samples);
  samples.resize(std::min(samples.size(), static_cast<std::size_t>(to * models::sample_rate)));
  return {samples.begin() + static_cast<std::ptrdiff_t>(from * models::sample_rate), samples.end()};
}

std::vector<Finding> heard(models::Inference& models, const std::vector<float>& samples, Seconds from = 0) {
  Listener listener{models, {}, from};
  listener.hear({from, samples});
  return listener.finish().sentences;
}

TEST(Listener, TimesEachSentenceAndFindsTheLanguageOfEachStretch) {
  OnlySpeech models;
  const auto sentences = heard(models, two_languages());

  ASSERT_GE(sentences.size(), 3);
  EXPECT_THAT(*sentences.front().text, HasSubstr("boats come back"));
  EXPECT_NEAR(*sentences.front().at.start, 1, 0.4);
  EXPECT_NEAR(*sentences.front().at.end, 4, 0.4);
  EXPECT_EQ(sentences.front().language, "en");
  EXPECT_THAT(*sentences.end()[-2].text, HasSubstr("familia"));
  EXPECT_EQ(sentences.end()[-2].language, "es");
  EXPECT_EQ(sentences.back().text, "Tomorrow the weather will be cold and windy.");
  EXPECT_NEAR(*sentences.back().at.start, 11.4, 0.4);
}

TEST(Listener, TimesHoldOverALongSilenceAndFromABookmark) {
  OnlySpeech models;
  auto samples = two_languages(0, 4.5);
  samples.resize(44 * models::sample_rate);
  samples.append_range(two_languages(11));
  const auto sentences = heard(models, samples, 1000);

  ASSERT_EQ(sentences.size(), 2);
  EXPECT_NEAR(*sentences[0].at.start, 1001, 0.4);
  EXPECT_NEAR(*sentences[1].at.start, 1044.4, 0.4);
}

TEST(Listener, WhatIsHeardDoesNotDependOnOtherFilesOrOnHowTheSoundIsCutUp) {
  OnlySpeech models;
  const auto samples = two_languages(0, 4.5);
  const auto alone = heard(models, samples);

  auto other = std::async(std::launch::async, [&] { return heard(models, two_languages(11)); });
  Listener listener{models, {}, 0};
  std::mt19937 random{3};
  for (std::span rest{samples}; !rest.empty();) {
    const auto count = std::min<std::size_t>(rest.size(), random() % 3000);
    listener.hear({0, {std::from_range, rest.first(count)}});
    rest = rest.subspan(count);
  }
  EXPECT_EQ(listener.finish().sentences, alone);
  EXPECT_EQ(other.get().size(), 1);
}

TEST(Listener, SilenceAndNoiseNeedNoSpeechModelAndMoveTheBookmark) {
  std::vector<float> samples(5 * models::sample_rate);
  std::mt19937 random{1};
  for (int i = 0; i < 5 * models::sample_rate; ++i) samples.push_back(std::normal_distribution<float>{0, 0.1}(random));
  OnlySpeech models;
  Listener listener{models, {}, 0};
  listener.hear({0, samples});

  EXPECT_GT(listener.take().until, 9.5);
  EXPECT_THAT(listener.finish().sentences, ::testing::IsEmpty());
  EXPECT_EQ(models.model, nullptr);
}

TEST(Listener, MusicGivesNoWordsEvenWhereItPassesForAVoice) {
  OnlySpeech models;
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random{seed};
    std::vector<float> samples(2 * models::sample_rate);
    for (float& sample : samples) sample = std::normal_distribution<float>{0, 0.1}(random);
    for (int note = 0; note < 30; ++note) {
      const double pitch = 220 * std::pow(2, static_cast<double>(random() % 15) / 12) * 2 * std::numbers::pi;
      for (int i = 0; i < 6400; ++i) {
        const double time = 1.0 * i / models::sample_rate;
        samples.push_back(0.2 * std::exp(-4 * time) * (std::sin(pitch * time) + std::sin(2 * pitch * time) / 2));
      }
    }
    for (const auto& sentence : heard(models, samples)) ADD_FAILURE() << seed << ": " << *sentence.text;
  }
  EXPECT_NE(models.model, nullptr) << "no tune passed for a voice, so nothing was tested";
}

}  // namespace
}  // namespace pinakes::analyse
