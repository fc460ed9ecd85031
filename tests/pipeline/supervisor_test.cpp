#include "pipeline/supervisor.hpp"

#include <unistd.h>

#include <csignal>

#include "fake_models.hpp"
#include "small_library.hpp"
#include "support/fails.hpp"

namespace pinakes::pipeline {
namespace {

using ::testing::HasSubstr;

// A note's text tells this worker how to misbehave.
[[noreturn]] void be_frail_worker(const std::filesystem::path& library, const std::string& name) {
  be_worker(library, name, [&](auto&&...) {
    auto models = std::make_unique<FakeModels>();
    models->on_embed = [library](std::string_view text) {
      if (text.contains("crash")) std::raise(SIGUSR1);
      while (text.contains("hang")) ::pause();
      for (int time = 0; text.contains("killed") && time < 5; ++time) {
        if (std::filesystem::create_directory(library / std::to_string(time))) std::raise(SIGTERM);
      }
    };
    return models;
  });
}

class Supervision : public SmallLibrary {
 protected:
  void supervise(const std::function<bool()>& enough, double pace = 1, const char* role = "--frail-worker") {
    Supervisor supervisor{storage, {{"/proc/self/exe", role}, pace}};
    while (!enough()) supervisor.watch();
  }
  void supervise(double pace = 1) {
    supervise([this] { return is_idle(); }, pace);
  }
};

TEST_F(Supervision, OnlyTheFileThatKeepsKillingTheWorkerFails) {
  for (const std::string word : {"one", "two", "crash", "three", "four"}) add_new(word + ".txt", "It says " + word);
  supervise();
  EXPECT_THAT(record("crash.txt").error.value(), HasSubstr("keeps ending the worker"));
  for (const std::string word : {"one", "two", "three", "four"}) EXPECT_EQ(record(word + ".txt").state, State::done);
}

TEST_F(Supervision, AJobThatOverrunsGoesToTheDeadList) {
  add_new("a.txt", "It will hang.");
  supervise(/*pace=*/900);
  EXPECT_EQ(record("a.txt").error, "it overran its 30 minutes");
  EXPECT_EQ(database.ask([](store::Sql& sql) { return jobs::Queue{sql}.with_status(jobs::Status::dead); }).size(), 1);
}

TEST_F(Supervision, BeingKilledFromOutsideIsNotHeldAgainstTheFile) {
  add_new("a.txt", "Its worker is killed five times.");
  supervise();
  EXPECT_EQ(record("a.txt").state, State::done);
}

TEST_F(Supervision, ADeadProcessesLeaseIsNotWaitedOut) {
  add_new("a.txt", "A note.");
  const auto next_year = std::chrono::system_clock::now() + std::chrono::days{365};
  database.write([&](store::Sql& sql) { ASSERT_EQ(jobs::Queue(sql, next_year).claim("12345", {1, 1}).size(), 1); });
  supervise();
  EXPECT_EQ(record("a.txt").state, State::done);
}

TEST_F(Supervision, AWorkerThatCannotStartIsNotStartedForEver) {
  add_new("a.txt", "A note.");
  EXPECT_THAT([&] { supervise([] { return false; }, 1, "--broken-worker"); },
              testing::FailsWith(Fault::internal, "before it takes a job"));
  EXPECT_EQ(record("a.txt").state, State::queued);
}

}  // namespace
}  // namespace pinakes::pipeline

int main(int count, char** words) {
  const std::string_view role = count == 4 ? words[1] : "";
  if (role == "--frail-worker") pinakes::pipeline::be_frail_worker(words[2], words[3]);
  if (role == "--broken-worker") return 1;
  ::testing::InitGoogleMock(&count, words);
  return RUN_ALL_TESTS();
}
