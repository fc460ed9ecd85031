#include "store/database.hpp"

#include <thread>

#include "core/facts.hpp"
#include "support/fails.hpp"
#include "support/scratch.hpp"

namespace pinakes::store {
namespace {

using ::testing::ElementsAre;
using Open = std::unique_ptr<Database> (*)(const std::filesystem::path& scratch);

/// What every adapter must do.
class DatabasePort : public ::testing::TestWithParam<Open> {
 protected:
  DatabasePort() {
    database->write([](Sql& sql) { sql.run("CREATE TABLE t (n BIGINT, x DOUBLE PRECISION, s TEXT, b BYTEA)"); });
  }

  static void insert(Sql& sql, int number) { sql.run("INSERT INTO t (n) VALUES ($1)", {number}); }
  static std::vector<int> numbers(Sql& sql) { return sql.column<int>("SELECT n FROM t ORDER BY n"); }

  testing::Scratch scratch;
  std::unique_ptr<Database> database = GetParam()(scratch.path());
};

TEST_P(DatabasePort, ValuesComeBackAsTheyWent) {
  const std::string bytes{"a\0\xff'; --", 7};
  database->write([&](Sql& sql) {
    sql.run("INSERT INTO t (b, s, x, n) VALUES ($4, $3, $2, $1)", {1L << 60, 0.1, Kind::audio, Bytes{bytes}});
    const auto row = sql.first("SELECT n, x, s, b FROM t").value();
    EXPECT_EQ(row.at<std::int64_t>(0), 1L << 60);
    EXPECT_EQ(row.at<double>(1), 0.1);
    EXPECT_EQ(row.at<Kind>(2), Kind::audio);
    EXPECT_EQ(row.at<std::string>(3), bytes);
  });
}

TEST_P(DatabasePort, EmptyIsNotNull) {
  database->write([](Sql& sql) {
    sql.run("INSERT INTO t (n, s, b) VALUES ($1, $2, $3)", {std::optional<int>{}, std::string_view{}, Bytes{}});
    const auto row = sql.first("SELECT n, s, b FROM t").value();
    EXPECT_EQ(row.at<std::optional<int>>(0), std::nullopt);
    EXPECT_EQ(row.at<std::optional<std::string>>(1), "");
    EXPECT_EQ(row.at<std::optional<std::string>>(2), "");
  });
}

TEST_P(DatabasePort, AWriteThatThrowsChangesNothing) {
  const auto half_done = [](Sql& sql) {
    insert(sql, 1);
    throw Error{Fault::bad_input, "no"};
  };
  EXPECT_THAT([&] { database->write(half_done); }, testing::FailsWith(Fault::bad_input, "no"));
  EXPECT_THAT(database->ask(numbers), ElementsAre());
}

TEST_P(DatabasePort, AFailedAttemptUndoesOnlyItself) {
  database->write([](Sql& sql) {
    insert(sql, 1);
    const auto doomed = [&] {
      insert(sql, 2);
      sql.run("SELECT nothing FROM t");
    };
    EXPECT_THROW(sql.attempt(doomed), Error);
    sql.attempt([&] { insert(sql, 3); });
  });
  EXPECT_THAT(database->ask(numbers), ElementsAre(1, 3));
}

TEST_P(DatabasePort, AReaderSeesOneMomentAndHoldsNoWriterUp) {
  database->read([&](Sql& sql) {
    EXPECT_THAT(numbers(sql), ElementsAre());
    database->write([](Sql& other) { insert(other, 1); });
    EXPECT_THAT(numbers(sql), ElementsAre());
  });
  EXPECT_THAT(database->ask(numbers), ElementsAre(1));
}

TEST_P(DatabasePort, WritersOnManyConnectionsLoseNoUpdate) {
  database->write([](Sql& sql) { insert(sql, 0); });
  {
    std::vector<std::jthread> writers(4);
    for (auto& writer : writers) {
      writer = std::jthread{[own = GetParam()(scratch.path())] {
        for (int i = 0; i < 50; ++i) own->write([](Sql& sql) { sql.run("UPDATE t SET n = n + 1"); });
        own->flush();
      }};
    }
  }
  EXPECT_THAT(database->ask(numbers), ElementsAre(200));
}

INSTANTIATE_TEST_SUITE_P(Sqlite, DatabasePort, ::testing::Values(+[](const std::filesystem::path& scratch) {
                           create_sqlite(scratch / "test.db");
                           return open_sqlite(scratch / "test.db");
                         }));

}  // namespace
}  // namespace pinakes::store
