#include "models/runtime/weights.hpp"

#include <gmock/gmock.h>

#include "models/runtime/layers.hpp"
#include "support/fails.hpp"
#include "support/scratch.hpp"
#include "support/variable.hpp"

namespace pinakes::models {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;

/// One layer, which doubles the first input and adds ten to the second.
struct Tiny {
  Tiny(const Source&, const std::shared_ptr<Weights>& weights)
      : converted{weights->converted()}, session{[&] {
          Layers layers{weights};
          return layers.finish({layers.linear(layers.input("x", 2), "dense")});
        }()} {}

  [[nodiscard]] std::vector<float> answer() const {
    return {std::from_range, session.run({{"x", std::vector{3.0F, 4.0F}, {1, 2}}}).front().values};
  }
  [[nodiscard]] bool prove() const { return answer()[0] > 5; }

  bool converted;
  Session session;
};

class Conversion : public ::testing::Test {
 protected:
  void publish(float factor) const {
    const std::vector<float> weights{factor, 0, 0, 1};
    const std::vector<std::uint16_t> biases{0, 0x4900};  // 0 and 10 in half precision
    write_safetensors(file, {{"model.dense.weight", {"F32", {2, 2}, std::as_bytes(std::span{weights})}},
                             {"model.dense.bias", {"F16", {2}, std::as_bytes(std::span{biases})}}});
  }
  [[nodiscard]] std::unique_ptr<Tiny> load() const {
    return load_proved<Tiny>(FolderSource{file.parent_path()}, Proof::required);
  }

  testing::Scratch scratch;
  testing::Variable cache{"XDG_CACHE_HOME", scratch / "cache"};
  std::filesystem::path file = scratch / "model/model.safetensors";
};

TEST_F(Conversion, AProvedModelRunsFromItsCachedWeights) {
  publish(2);
  const auto model = load();
  EXPECT_TRUE(model->converted);
  EXPECT_THAT(model->answer(), ElementsAre(FloatNear(6, 0.1), FloatNear(14, 0.1)));
}

TEST_F(Conversion, AModelThatFailsItsProofIsNeitherUsedNorCached) {
  publish(-2);
  EXPECT_THAT([&] { return load(); }, testing::FailsWith(Fault::bad_input, "wrong answer"));
  EXPECT_FALSE(exists(scratch / "cache"));
}

TEST_F(Conversion, ACacheCutShortAnywhereIsMadeAgain) {
  publish(2);
  const auto expected = load()->answer();
  const auto cached = std::filesystem::directory_iterator{converted_folder(FolderSource{file.parent_path()})}->path();
  for (const auto size : {file_size(cached) - 1, 40UL, 7UL, 0UL}) {
    resize_file(cached, size);
    EXPECT_EQ(load()->answer(), expected) << size;
  }
}

TEST_F(Conversion, TheMakersFileCutShortIsNamed) {
  publish(2);
  resize_file(file, file_size(file) - 1);
  EXPECT_THAT([&] { return load(); },
              testing::FailsWith(Fault::bad_input, "model.safetensors is damaged or cut short"));
}

}  // namespace
}  // namespace pinakes::models
