#include "models/hub/choice.hpp"

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "fake_hub.hpp"
#include "support/fails.hpp"

namespace pinakes::models {
namespace {

using testing::FailsWith;
using testing::WebReply;
using testing::WebRequest;

class Choice : public ::testing::Test, public testing::FakeHub {
 protected:
  void answer_best_with(int status) {
    meddle = [=](const WebRequest& request, WebReply& reply) {
      if (request.path.contains("/best")) reply = {.status = status};
    };
  }

  Pin choose(const std::vector<std::string>& names) const {
    return first_usable(names, hub(), [&](const Pin& pin) {
      for (const auto& source : sources_of(pin, hub())) std::ignore = source->get("config.json");
      if (pin.name.ends_with("faulty")) throw Error{Fault::bad_input, "it failed its proof"};
    });
  }
};

TEST_F(Choice, TakesTheFirstThatLoads) {
  EXPECT_EQ(choose({"acme/faulty", "acme/best", "acme/next"}), (Pin{"acme/best", commit}));
}

TEST_F(Choice, ARefusalMovesOnButNotFromTheLastName) {
  for (const int status : {401, 403, 404}) {
    answer_best_with(status);
    EXPECT_EQ(choose({"acme/best", "acme/next"}).name, "acme/next");
    EXPECT_THAT([&] { choose({"acme/best"}); }, FailsWith(Fault::refused, "acme/best"));
  }
}

TEST_F(Choice, AFaultOfTheNetworkNeverMovesOn) {
  answer_best_with(503);
  EXPECT_THAT([&] { choose({"acme/best", "acme/next"}); }, FailsWith(Fault::passing, "HF_ENDPOINT"));
}

TEST_F(Choice, APairIsPinnedTogetherOrNotAtAll) {
  EXPECT_EQ(choose({"acme/finder+acme/reader"}).revision, commit + "+" + commit);
  answer_best_with(403);
  EXPECT_EQ(choose({"acme/finder+acme/best", "tesseract"}), Pin{"tesseract"});
}

TEST_F(Choice, APinKeepsItsRevisionWhenTheHubMovesOn) {
  const auto pin = choose({"acme/best"});
  commit = std::string(40, 'b');
  write_file(cache / "models--acme--best/refs/main", commit);

  EXPECT_THAT(sources_of(pin, hub()).at(0)->get("big/weights").string(), ::testing::HasSubstr(pin.revision));
}

TEST_F(Choice, AFolderIsPinnedByItsAbsolutePath) {
  const auto folder = std::filesystem::canonical(cache.path()) / "c++ 模型";
  write_file(folder / "config.json", "{}");

  EXPECT_EQ(choose({std::filesystem::relative(folder).string()}), Pin{folder.string()});
  EXPECT_THAT([&] { choose({cache / "none"}); }, FailsWith(Fault::bad_input, "no model folder"));
}

}  // namespace
}  // namespace pinakes::models
