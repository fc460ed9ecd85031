#include <gmock/gmock.h>

#include "models/families.hpp"
#include "support/fails.hpp"
#include "support/hub_model.hpp"

namespace pinakes::models {
namespace {

constexpr auto name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

TEST(SentenceModel, ATranslationIsNearerThanAnotherSentenceInTheSameLanguage) {
  const auto model = load_text(*testing::hub_model(name));
  const auto asked = model->embed("黄昏时港口里的船", Purpose::query);

  EXPECT_NEAR(dot(asked, asked), 1, 1e-4);
  EXPECT_GT(dot(asked, model->embed("Boats in the harbour at dusk", Purpose::passage)), 0.7);
  EXPECT_LT(dot(asked, model->embed("公司明年的预算", Purpose::passage)), 0.3);
}

TEST(SentenceModel, AnEmptyTextAndOnePastTheLimitBothGetVectors) {
  const auto model = load_text(*testing::hub_model(name));
  std::string text;
  for (int i = 0; i < 300; ++i) text += "river ";

  EXPECT_EQ(model->embed("", Purpose::query).size(), 384);
  EXPECT_EQ(model->embed(text, Purpose::passage), model->embed(text + "and mountains", Purpose::passage));
}

TEST(SentenceModel, AModelOfAnotherFamilyIsRefusedByName) {
  EXPECT_THAT([] { return load_text(*testing::hub_model("openai/whisper-tiny")); },
              testing::FailsWith(Fault::bad_input, "openai/whisper-tiny is of the type 'whisper'"));
}

}  // namespace
}  // namespace pinakes::models
