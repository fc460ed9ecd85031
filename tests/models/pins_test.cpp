#include "models/pins.hpp"

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "hub/fake_hub.hpp"
#include "support/fails.hpp"
#include "support/variable.hpp"

namespace pinakes::models {
namespace {

using testing::FailsWith;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using testing::Variable;
using testing::WebReply;
using testing::WebRequest;

struct KeptPins final : Pins {
  std::map<Role, Pin> kept;

  std::optional<Pin> get(Role role) override {
    return kept.contains(role) ? std::optional{kept.at(role)} : std::nullopt;
  }
  Pin settle(Role role, const Pin& pin) override { return kept.emplace(role, pin).first->second; }
};

class Pinning : public ::testing::Test, public testing::FakeHub {
 protected:
  void refuse_everything() {
    meddle = [](const WebRequest&, WebReply& reply) { reply = {.status = 403}; };
  }
  auto loading_ocr() {
    return [this] { inference->ocr(); };
  }

  Variable endpoint{"HF_ENDPOINT", server.url()};
  Variable hub_cache{"HF_HUB_CACHE", cache / "hub"};
  Variable online{"HF_HUB_OFFLINE", std::nullopt};
  Variable no_token{"HF_TOKEN", std::nullopt};
  Variable unnamed{"PINAKES_MODEL_OCR", std::nullopt};
  Variable converted{"XDG_CACHE_HOME", cache.path()};
  KeptPins pins;
  Pool pool{1};
  std::unique_ptr<Inference> inference = local_inference(pins, pool, {});
};

TEST_F(Pinning, OnlyTheRoleAskedForIsPinnedAndARefusedDefaultIsAskedForOnce) {
  refuse_everything();

  EXPECT_EQ(&inference->ocr(), &inference->ocr());
  local_inference(pins, pool, {})->ocr();

  EXPECT_EQ(pins.kept, (std::map<Role, Pin>{{Role::ocr, {"tesseract"}}}));
  EXPECT_THAT(server.take_requests(), SizeIs(1));
}

TEST_F(Pinning, ADefaultThatDoesNotLoadGivesWayToTheNext) {
  files["inference.onnx"] = "no network";

  inference->ocr();

  EXPECT_EQ(pins.get(Role::ocr), Pin{"tesseract"});
}

TEST_F(Pinning, ANamedModelNeverGivesWayAndIsNotAskedForAgainAtOnce) {
  const Variable named{"PINAKES_MODEL_OCR", "acme/reader"};
  refuse_everything();

  EXPECT_THAT(loading_ocr(), FailsWith(Fault::refused, "acme/reader"));
  EXPECT_THAT(loading_ocr(), FailsWith(Fault::refused, "acme/reader"));

  EXPECT_THAT(pins.kept, IsEmpty());
  EXPECT_THAT(server.take_requests(), SizeIs(1));
}

TEST_F(Pinning, APinOutranksTheVariable) {
  const Variable named{"PINAKES_MODEL_OCR", "acme/reader"};
  pins.settle(Role::ocr, {"tesseract"});

  inference->ocr();

  EXPECT_THAT(server.take_requests(), IsEmpty());
}

TEST_F(Pinning, AModelOfAnotherRoleIsRefused) {
  files["config.json"] = R"({"model_type": "whisper"})";

  EXPECT_THAT([&] { return try_model(Role::text, "tesseract", pool, {}); }, FailsWith(Fault::bad_input, "tesseract"));
  EXPECT_THAT([&] { return try_model(Role::text, "acme/ear", pool, {}); }, FailsWith(Fault::bad_input, "acme/ear"));
}

TEST_F(Pinning, OnlySiglipUnderstandsText) {
  write_file(cache / "vit/config.json", R"({"model_type": "vit"})");
  files["config.json"] = R"({"model_type": "siglip"})";

  EXPECT_FALSE(understands_text({cache / "vit"}));
  EXPECT_TRUE(understands_text({"acme/eye", commit}));
}

}  // namespace
}  // namespace pinakes::models
