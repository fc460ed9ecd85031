#include "models/pins.hpp"
#include "search/small_library.hpp"

namespace pinakes::search {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class DefaultPins : public models::Pins {
 public:
  std::optional<models::Pin> get(models::Role) override { return std::nullopt; }
  models::Pin settle(models::Role, const models::Pin& pin) override { return pin; }
};

class RealModel : public SmallLibrary {
 protected:
  RealModel() {
    text_model = &inference_->text();
    add("film", {shot(0, 4), shot(4, 8), shot(8, 12), object("laptop", 1), scene("desk", 0.6, 1), object("boat", 5),
                 scene("lakeside, lakeshore", 0.4, 5), object("person", 9), scene("ski", 0.7, 9), said("Okay.", 0, 1)});
    add("photo", {object("dog"), object("dog"), scene("seashore, coast, seacoast, sea-coast", 0.3)});
    add("talk", {said("明年的房租会上涨百分之五。", 30, 34), said("谢谢大家。", 60, 61)});
    add("note", {passage("The vaccine must be kept cold, or it stops working within a few days.")});
  }

 private:
  DefaultPins pins_;
  std::unique_ptr<models::Inference> inference_ = models::local_inference(pins_, pool, [](const models::Download&) {});
};

TEST_F(RealModel, EitherLanguageFindsTheOther) {
  EXPECT_THAT(places("船 黄昏"), ElementsAre(during(4, 8)));
  EXPECT_THAT(places("the rent is going up"), ElementsAre(during(30, 34)));
  EXPECT_THAT(items({"疫苗需要冷藏"}), ElementsAre("note"));
  EXPECT_THAT(items({"puppies playing by the ocean"}).at(0), "photo");
}

TEST_F(RealModel, NonsenseAndAbsentThingsFindNothing) {
  for (const auto* words :
       {"asdf qwer zxcv", "zzzzzz", "魑瓧嘦黼", "?!", "quarterly tax return", "钢琴协奏曲", "giraffe"}) {
    EXPECT_THAT(items({words}), IsEmpty()) << words;
  }
}

}  // namespace
}  // namespace pinakes::search
