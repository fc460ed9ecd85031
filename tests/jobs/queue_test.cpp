#include "jobs/queue.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "jobs/presence.hpp"
#include "support/scratch.hpp"

namespace pinakes::jobs {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> subjects(const std::vector<Job>& jobs) {
  std::vector<std::string> names;
  names.reserve(jobs.size());
  for (const auto& job : jobs) names.push_back(job.subject);
  return names;
}

/// Each statement is a transaction of its own, and time passes only when a test says so.
class QueueTest : public ::testing::Test, store::Sql {
 protected:
  QueueTest() {
    store::create_sqlite(scratch / "jobs.db");
    database = store::open_sqlite(scratch / "jobs.db");
    database->write(create_tables);
  }

  Queue queue() { return Queue{*this, now}; }
  std::vector<Job> claim(const std::string& worker = "a", Room room = {10, 10}) { return queue().claim(worker, room); }

  testing::Scratch scratch;
  std::unique_ptr<store::Database> database;
  Instant now{1000h};
  std::map<std::string, std::string> plans;

 private:
  [[nodiscard]] store::Dialect dialect() const override { return {}; }
  bool has_table(std::string_view) override { return true; }
  std::vector<store::Row> run(std::string_view statement, Arguments arguments) override {
    std::vector<store::Row> rows;
    database->write([&](store::Sql& sql) {
      if (const auto [plan, is_new] = plans.try_emplace(std::string{statement}); is_new) {
        for (const auto& step : sql.run("EXPLAIN QUERY PLAN " + plan->first, arguments)) {
          plan->second += step.at<std::string>(3);
        }
      }
      rows = sql.run(statement, arguments);
    });
    return rows;
  }
};

TEST_F(QueueTest, PriorityComesFirstThenTurnThenTheLaterStage) {
  queue().put({.stage = Stage::analyse, .subject = "analyse"});
  queue().put({.stage = Stage::index, .subject = "index"});
  queue().put({.stage = Stage::analyse, .subject = "awaited", .urgency = {.turn = -1}});
  queue().put({.stage = Stage::index, .subject = "bulk", .urgency = {.priority = -1, .turn = -9}});
  queue().put({.stage = Stage::analyse, .subject = "urgent"});
  EXPECT_TRUE(queue().hurry("urgent", {.priority = 1, .turn = 5}));
  EXPECT_THAT(subjects(claim()), ElementsAre("urgent", "awaited", "index", "analyse", "bulk"));
}

TEST_F(QueueTest, APictureDoesNotWaitBehindAFilmButAClipDoes) {
  queue().put({.subject = "film 1", .lane = Lane::heavy, .weight = 7});
  queue().put({.subject = "film 2", .lane = Lane::heavy, .weight = 7});
  queue().put({.subject = "clip", .lane = Lane::heavy});
  queue().put({.subject = "picture"});
  EXPECT_THAT(subjects(claim("a", {1, 8})), ElementsAre("picture", "film 1"));
  EXPECT_THAT(subjects(claim("b", {1, 8})), ElementsAre("film 2", "clip"));
}

TEST_F(QueueTest, AWorkerThatLostItsLeaseCannotTouchTheJob) {
  queue().put({.subject = "film"});
  const auto stale = claim("a").at(0);
  now += lease_length + 1s;
  const auto fresh = claim("b").at(0);

  EXPECT_FALSE(queue().renew(stale, 0.5));
  EXPECT_FALSE(queue().advance(stale));
  EXPECT_FALSE(queue().bury(stale, "no"));
  EXPECT_FALSE(queue().finish(stale));
  EXPECT_TRUE(queue().finish(fresh));
  EXPECT_TRUE(queue().is_idle());
}

TEST_F(QueueTest, AHeartbeatKeepsTheLeaseAndShrinksTheBacklog) {
  queue().put({.subject = "film", .cost = 100});
  const auto job = claim("a").at(0);
  now += lease_length - 1s;
  EXPECT_TRUE(queue().renew(job, 0.25));
  now += lease_length - 1s;
  EXPECT_THAT(claim("b"), IsEmpty());
  EXPECT_EQ(queue().backlog(0).cost, 75);
}

TEST_F(QueueTest, AJobThatWasReplacedCannotBeFinished) {
  queue().put({.subject = "note"});
  const auto old = claim().at(0);
  queue().put({.subject = "note"});
  const auto replacement = claim().at(0);
  EXPECT_FALSE(queue().finish(old));
  EXPECT_TRUE(queue().finish(replacement));
}

TEST_F(QueueTest, EachFailureLengthensTheWait) {
  queue().put({.subject = "third try", .failures = 2});
  queue().put({.subject = "second try", .failures = 1});
  EXPECT_THAT(claim(), IsEmpty());
  now += 1s;
  EXPECT_THAT(subjects(claim()), ElementsAre("second try"));
  now += 3s;
  EXPECT_TRUE(claim().at(0).is_last_try());
}

TEST_F(QueueTest, AReleasedJobRunsAtOnceWithACleanRecord) {
  queue().put({.subject = "film"});
  for (int i = 0; i < 10; ++i) {
    const auto job = claim().at(0);
    EXPECT_EQ(job.failures + job.crashes, 0);
    queue().release("a");
  }
}

TEST_F(QueueTest, AfterACrashJobsRunAloneAndOnlyTheGuiltyOneDies) {
  for (const char* name : {"good", "bad", "also good"}) queue().put({.subject = name});
  ASSERT_EQ(claim().size(), 3);
  EXPECT_FALSE(queue().blame("a", 1, "crash"));

  std::vector<std::string> runs;
  for (auto jobs = claim(); !jobs.empty(); jobs = claim()) {
    ASSERT_EQ(jobs.size(), 1);
    EXPECT_THAT(claim(), IsEmpty());
    runs.push_back(jobs[0].subject);
    std::ignore = runs.back() == "bad" ? queue().blame("a", 1, "crash").has_value() : !queue().finish(jobs[0]);
  }
  EXPECT_THAT(runs, ElementsAre("good", "bad", "bad", "also good"));
  EXPECT_THAT(subjects(queue().with_status(Status::dead)), ElementsAre("bad"));
  EXPECT_TRUE(queue().is_idle());
}

TEST_F(QueueTest, AJobThatGetsFurtherBetweenCrashesLives) {
  queue().put({.subject = "film"});
  for (int i = 0; i < 5; ++i) {
    EXPECT_TRUE(queue().advance(claim().at(0)));
    EXPECT_FALSE(queue().blame("a", 1, "crash"));
  }
}

TEST_F(QueueTest, WhateverBefallsTheWorkersEachJobIsFinishedOnceAndNoStatementScans) {
  std::mt19937 random{7};
  std::map<std::string, int> finishes;
  for (int i = 0; i < 40; ++i) queue().put({.subject = std::to_string(i), .lane = i % 2 ? Lane::heavy : Lane::light});
  std::vector<Job> held;
  while (!queue().is_idle()) {
    const auto worker = std::to_string(random() % 3);
    held.append_range(claim(worker, {1, 1}));
    const auto event = random() % 8;
    if (event == 0) now += lease_length + 1s;
    if (event == 1) queue().release(worker);
    if (event == 2) std::ignore = queue().blame(worker, 0, "");
    for (int i = 0; i < 4; ++i) {
      const auto& job = held[random() % held.size()];
      if (queue().renew(job, 1) && queue().finish(job)) ++finishes[job.subject];
    }
  }
  EXPECT_THAT(finishes, ::testing::AllOf(::testing::SizeIs(40), ::testing::Each(::testing::Pair(::testing::_, 1))));
  for (const auto& [statement, plan] : plans) {
    EXPECT_FALSE(plan.contains("SCAN jobs") || plan.contains("TEMP B-TREE")) << statement << ": " << plan;
  }
}

TEST(Presence, AWorkerIsPresentOnlyWhileItsOwnerLives) {
  const testing::Scratch scratch;
  const Presence staying{scratch / "lock"};
  const auto gone = Presence{scratch / "lock"}.name();
  EXPECT_FALSE(is_present(scratch / "lock", gone));
  EXPECT_TRUE(is_present(scratch / "lock", staying.name()));
}

}  // namespace
}  // namespace pinakes::jobs
