#include "models/hub/repository.hpp"

#include <gmock/gmock.h>

#include <future>
#include <random>

#include "core/files.hpp"
#include "fake_hub.hpp"
#include "support/fails.hpp"
#include "support/variable.hpp"

namespace pinakes::models {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using testing::FailsWith;
using ::testing::IsEmpty;
using testing::Variable;
using testing::WebReply;
using testing::WebRequest;

class Downloads : public ::testing::Test, public testing::FakeHub {
 protected:
  std::string weights() const { return read_file(Repository{hub(), "acme/eye"}.get("big/weights")); }
  auto getting_weights() const {
    return [this] { weights(); };
  }

  void meddle_with_downloads(const std::function<void(WebReply&)>& change) {
    meddle = [change](const WebRequest& request, WebReply& reply) {
      if (request.method == "GET" && request.path.contains("/resolve/")) change(reply);
    };
  }

  std::vector<std::string> ranges_asked() {
    std::vector<std::string> ranges;
    for (const auto& request : server.take_requests()) {
      if (request.method == "GET" && request.path.contains("/resolve/")) ranges.push_back(request.header("Range"));
    }
    return ranges;
  }

  fs::path folder = cache / "models--acme--eye";
  fs::path part = folder / "blobs" / (sha256("0123456789") + ".incomplete");
};

TEST_F(Downloads, AreLaidOutAsThePythonClientLaysThem) {
  const Repository model{hub(), "acme/eye"};

  EXPECT_EQ(model.get("big/weights"), folder / "snapshots" / commit / "big/weights");
  EXPECT_EQ(fs::read_symlink(model.get("big/weights")), "../../../blobs/" + sha256("0123456789"));
  EXPECT_EQ(read_file(folder / "refs/main"), commit);
  EXPECT_EQ(model.find("absent.txt"), std::nullopt);
  EXPECT_TRUE(fs::exists(folder / ".no_exist" / commit / "absent.txt"));
}

TEST_F(Downloads, WhatIsCachedOrKnownToBeAbsentNeedsNoRequest) {
  weights();
  EXPECT_FALSE(Repository(hub(), "acme/eye").find("absent.txt"));
  write_file(folder / "trees" / (commit + ".json"), R"({"files": {"big/weights": {}}})");
  server.take_requests();

  const Repository again{hub(), "acme/eye"};
  EXPECT_EQ(read_file(again.get("big/weights")), "0123456789");
  EXPECT_FALSE(again.find("absent.txt"));
  EXPECT_FALSE(again.find("unlisted.txt"));
  EXPECT_THAT(server.take_requests(), IsEmpty());
}

TEST_F(Downloads, AnAbsentFileIsAbsentEvenWhereTheCacheCannotNoteIt) {
  write_file(folder / ".no_exist", "in the way of the folder");

  EXPECT_FALSE(Repository(hub(), "acme/eye").find("absent.txt"));
}

TEST_F(Downloads, ASmallFileIsCheckedByItsGitHash) {
  files["hello"] = "hello\n";
  meddle = [](const WebRequest&, WebReply& reply) {
    reply.headers = {R"(ETag: W/"ce013625030ba8dba906f756967f9e9ca394464a")"};
  };

  EXPECT_EQ(read_file(Repository{hub(), "acme/eye"}.get("hello")), "hello\n");
}

TEST_F(Downloads, FollowTheHubToItsFileStoreAndTrustOnlyTheHubsHash) {
  const testing::WebServer store{[](const WebRequest& request) {
    return WebReply{.status = request.method == "HEAD" ? 403 : 200, .body = "0123456789", .headers = {"ETag: other"}};
  }};
  meddle = [&](const WebRequest& request, WebReply& reply) {
    if (!request.path.contains("/resolve/")) return;
    reply = {.status = 302, .headers = {"Location: " + store.url(), "X-Linked-" + reply.headers.at(0)}};
  };

  EXPECT_EQ(weights(), "0123456789");
}

TEST_F(Downloads, CarryOnFromWhereTheLineDroppedForAsLongAsTheyGain) {
  meddle_with_downloads([](WebReply& reply) { reply.cut_after = 2; });

  EXPECT_EQ(weights(), "0123456789");
  EXPECT_THAT(ranges_asked(), ElementsAre("", "bytes=2-", "bytes=4-", "bytes=6-", "bytes=8-"));
}

TEST_F(Downloads, StartAgainWhereTheServerIgnoresTheRange) {
  write_file(part, "0123");
  meddle_with_downloads([](WebReply& reply) { reply = {.body = "0123456789"}; });

  EXPECT_EQ(weights(), "0123456789");
  EXPECT_THAT(ranges_asked(), ElementsAre("bytes=4-"));
}

TEST_F(Downloads, RecoverFromWhateverAKilledProcessLeft) {
  for (const auto* left : {"", "012", "0123456789", "junk", "more junk than the file is long"}) {
    fs::remove_all(folder);
    write_file(part, left);
    EXPECT_EQ(weights(), "0123456789") << left;
  }
}

TEST_F(Downloads, NeverGiveWrongBytesHoweverTheServerFails) {
  std::mt19937 random{1};
  meddle_with_downloads([&](WebReply& reply) {
    if (random() % 3 == 0) reply.cut_after = random() % 10;
    if (random() % 4 == 0 && !reply.body.empty()) reply.body[random() % reply.body.size()] = 'x';
    if (random() % 5 == 0) reply = {.status = 500, .body = "oops"};
  });
  int finished = 0;
  for (int round = 0; round < 30; ++round) {
    try {
      EXPECT_EQ(weights(), "0123456789");
      ++finished;
      fs::remove_all(folder);
    } catch (const Error& error) {
      EXPECT_EQ(error.fault(), Fault::passing);
    }
  }
  EXPECT_GT(finished, 15);
}

TEST_F(Downloads, AWrongHashLeavesNothingInTheCache) {
  meddle_with_downloads([](WebReply& reply) { reply.body = "9876543210"; });

  EXPECT_THAT(getting_weights(), FailsWith(Fault::passing, "does not match"));
  EXPECT_TRUE(fs::is_empty(folder / "blobs"));
}

TEST_F(Downloads, AWithheldFileIsRefusedAndNotRememberedAsAbsent) {
  for (const int status : {401, 403, 404}) {
    meddle = [=](const WebRequest& request, WebReply& reply) {
      if (request.path.ends_with("weights")) reply = {.status = status};
    };
    EXPECT_THAT(getting_weights(), FailsWith(Fault::refused, std::to_string(status)));
  }
  meddle = [](const WebRequest&, WebReply&) {};
  EXPECT_EQ(weights(), "0123456789");
}

TEST_F(Downloads, AFailingServerOrALoginPageIsAFaultOfTheNetwork) {
  for (const auto& wrong : {WebReply{.status = 500}, {.body = "<html>Sign in</html>"}}) {
    for (const auto* stage : {"/api/", "/resolve/"}) {
      meddle = [&](const WebRequest& request, WebReply& reply) {
        if (request.path.contains(stage)) reply = wrong;
      };
      EXPECT_THAT(getting_weights(), FailsWith(Fault::passing, "HF_ENDPOINT"));
    }
  }
}

TEST_F(Downloads, TwoAtOnceFetchTheFileOnce) {
  files["big/weights"] = std::string(4 << 20, 'w');
  auto other = std::async(std::launch::async, [&] { return weights(); });

  EXPECT_TRUE(weights() == files.at("big/weights"));
  EXPECT_TRUE(other.get() == files.at("big/weights"));
  EXPECT_THAT(ranges_asked(), ElementsAre(""));
}

TEST_F(Downloads, ReportTheirProgressFromWhatWasAlreadyHeld) {
  write_file(part, "0123");
  std::vector<std::string> reports;
  auto watched = hub();
  watched.on_download = [&](const Download& at) {
    reports.push_back(std::format("{} {} {}/{}", at.model, at.file, at.bytes_done, at.bytes_total));
  };

  EXPECT_TRUE(Repository(watched, "acme/eye").find("big/weights"));
  EXPECT_EQ(reports.at(0), "acme/eye big/weights 4/10");
  EXPECT_EQ(reports.back(), "acme/eye big/weights 10/10");
}

TEST_F(Downloads, OfflineUsesTheCacheAndNamesWhatItLacks) {
  weights();
  server.take_requests();
  auto offline = hub();
  offline.offline = true;
  const Repository model{offline, "acme/eye"};

  EXPECT_TRUE(model.find("big/weights"));
  EXPECT_THAT([&] { return model.find("config.json"); }, FailsWith(Fault::passing, "HF_HUB_OFFLINE"));
  EXPECT_THAT([&] { return Repository(offline, "acme/ear"); }, FailsWith(Fault::refused, "HF_HUB_OFFLINE"));
  EXPECT_THAT(server.take_requests(), IsEmpty());
}

TEST_F(Downloads, NoNameOrRevisionLeadsOutOfTheCache) {
  for (const auto* name : {"../eye", "a/b/c", "acme/eye?x", "https://huggingface.co/acme/eye", "a b", ""}) {
    EXPECT_THAT([&] { return Repository(hub(), name); }, FailsWith(Fault::bad_input, "hub name")) << name;
  }
  EXPECT_THAT(server.take_requests(), IsEmpty());
  commit = "../../elsewhere";
  EXPECT_THAT(getting_weights(), FailsWith(Fault::passing, "HF_ENDPOINT"));
}

TEST(Hub, ReadsThePythonClientsVariables) {
  const Variable home{"HF_HOME", "/models"};
  const Variable no_cache{"HF_HUB_CACHE", std::nullopt};
  const Variable endpoint{"HF_ENDPOINT", "mirror.example/"};
  const Variable token{"HF_TOKEN", "hf_secret\r\n"};
  const Variable offline{"HF_HUB_OFFLINE", "True"};

  const auto hub = Hub::from_environment({});
  EXPECT_EQ(hub.cache, "/models/hub");
  EXPECT_EQ(hub.request("a").url, "https://mirror.example/a");
  EXPECT_EQ(hub.request("a").bearer, "hf_secret");
  EXPECT_TRUE(hub.offline);

  const Variable cache{"HF_HUB_CACHE", "/elsewhere"};
  const Variable online{"HF_HUB_OFFLINE", "0"};
  EXPECT_EQ(Hub::from_environment({}).cache, "/elsewhere");
  EXPECT_FALSE(Hub::from_environment({}).offline);
}

TEST(Hub, TheRealOneServesAFileAndOwnsUpToAMissingOne) {
  const testing::Scratch cache;
  auto hub = Hub::from_environment({});
  if (hub.offline) GTEST_SKIP() << "HF_HUB_OFFLINE is set";
  hub.cache = cache.path();
  const Repository model{hub, "openai/whisper-tiny"};

  EXPECT_THAT(read_file(model.get("config.json")), ::testing::HasSubstr(R"("model_type": "whisper")"));
  EXPECT_FALSE(model.find("vocab.txt"));
}

}  // namespace
}  // namespace pinakes::models
