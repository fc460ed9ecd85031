#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include <boost/scope/scope_exit.hpp>
#include <boost/scope/unique_fd.hpp>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>

#include "core/error.hpp"
#include "store/database.hpp"

namespace pinakes::store {
namespace {

constexpr int lock_wait_ms = 600'000;

using Handle = std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

int bind(sqlite3_stmt* statement, int slot, const Argument& argument) {
  // SQLite takes a null pointer for NULL, even with a length of nought.
  const auto start = [](std::string_view text) { return text.empty() ? "" : text.data(); };
  const auto* value = &argument.value;
  if (const auto* whole = std::get_if<std::int64_t>(value)) return sqlite3_bind_int64(statement, slot, *whole);
  if (const auto* real = std::get_if<double>(value)) return sqlite3_bind_double(statement, slot, *real);
  if (const auto* text = std::get_if<std::string_view>(value)) {
    return sqlite3_bind_text64(statement, slot, start(*text), text->size(), SQLITE_STATIC, SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<Bytes>(value)) {
    return sqlite3_bind_blob64(statement, slot, start(blob->bytes), blob->bytes.size(), SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, slot);
}

Row::Cell cell_of(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    default:
      const auto* start = static_cast<const char*>(sqlite3_column_blob(statement, column));
      return std::string(start, start + sqlite3_column_bytes(statement, column));
  }
}

class Connection final : public Sql {
 public:
  using Sql::run;

  explicit Connection(const std::filesystem::path& file) : file_{file} {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open_v2(file.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(code);
    sqlite3_busy_timeout(opened, lock_wait_ms);
    // With a write-ahead log, this syncs at checkpoints and not at commits; a power cut still cannot corrupt the file.
    run("PRAGMA synchronous = NORMAL");
    run("PRAGMA temp_store = MEMORY");
    run("PRAGMA wal_autocheckpoint = 8000");
  }

  [[nodiscard]] Dialect dialect() const override { return {.serial_key = "INTEGER PRIMARY KEY AUTOINCREMENT"}; }

  bool has_table(std::string_view name) override {
    return first("SELECT 1 FROM sqlite_schema WHERE name = $1", {name}).has_value();
  }

  std::vector<Row> run(std::string_view text, Arguments arguments) override {
    sqlite3_stmt* statement = prepared(text);
    const boost::scope::scope_exit reset{[&] { sqlite3_reset(statement); }};
    // To SQLite `$2` is a name, whose slot depends on where it first appears.
    for (int slot = 1; slot <= sqlite3_bind_parameter_count(statement); ++slot) {
      const auto number = std::strtoul(sqlite3_bind_parameter_name(statement, slot) + 1, nullptr, 10);
      if (number < 1 || number > arguments.size()) throw Error{Fault::internal, "no value for ${} in {}", number, text};
      check(bind(statement, slot, std::data(arguments)[number - 1]));
    }
    std::vector<Row> rows;
    while (check(sqlite3_step(statement)) == SQLITE_ROW) {
      auto& cells = rows.emplace_back().cells;
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        cells.push_back(cell_of(statement, column));
      }
    }
    return rows;
  }

  void transact(std::string_view begin, const Database::Work& work) {
    run(begin);
    const boost::scope::scope_exit undo{[&] {
      if (sqlite3_get_autocommit(handle_.get()) == 0) sqlite3_exec(handle_.get(), "ROLLBACK", {}, {}, {});
    }};
    work(*this);
    run("COMMIT");
  }

 private:
  sqlite3_stmt* prepared(std::string_view text) {
    if (const auto known = statements_.find(text); known != statements_.end()) return known->second.get();
    sqlite3_stmt* made = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), text.data(), static_cast<int>(text.size()), &made, nullptr));
    statements_.emplace(text, Statement{made, sqlite3_finalize});
    return made;
  }

  int check(int code) {
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE) return code;
    const bool passes = code == SQLITE_BUSY || code == SQLITE_FULL || code == SQLITE_IOERR || code == SQLITE_NOMEM;
    throw Error{passes ? Fault::passing : Fault::internal, "{}: {}", file_.string(), sqlite3_errmsg(handle_.get())};
  }

  std::filesystem::path file_;
  Handle handle_{nullptr, sqlite3_close_v2};
  std::map<std::string, Statement, std::less<>> statements_;
};

class Sqlite final : public Database {
 public:
  explicit Sqlite(std::filesystem::path file) : file_{std::move(file)} {}

  void read(const Work& work) override { transact("BEGIN", work); }

  void write(const Work& work) override {
    // Our own writers queue here, because SQLite would have them sleep and look again.
    const std::scoped_lock turn{writing_};
    transact("BEGIN IMMEDIATE", work);
  }

  void flush() override {
    const boost::scope::unique_fd log{::open((file_.string() + "-wal").c_str(), O_RDONLY | O_CLOEXEC)};
    if (log && ::fdatasync(log.get()) != 0) {
      throw Error{Fault::passing, "cannot write {}: {}", file_.string(), std::strerror(errno)};
    }
  }

 private:
  void transact(std::string_view begin, const Work& work) {
    auto connection = borrow();
    const boost::scope::scope_exit give_back{[&] {
      const std::scoped_lock lock{lending_};
      idle_.push_back(std::move(connection));
    }};
    connection->transact(begin, work);
  }

  std::unique_ptr<Connection> borrow() {
    const std::scoped_lock lock{lending_};
    if (idle_.empty()) return std::make_unique<Connection>(file_);
    auto connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }

  std::filesystem::path file_;
  std::mutex writing_;
  std::mutex lending_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace

void create_sqlite(const std::filesystem::path& file) {
  // SQLite does not wait for a lock while it turns the log on, so makers take turns.
  const boost::scope::unique_fd folder{::open(file.parent_path().c_str(), O_RDONLY | O_CLOEXEC)};
  if (folder) ::flock(folder.get(), LOCK_EX);
  std::error_code absent;
  if (std::filesystem::file_size(file, absent) > 0 && !absent) return;
  if (!boost::scope::unique_fd{::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600)}) {
    throw Error{Fault::refused, "cannot create {}: {}", file.string(), std::strerror(errno)};
  }
  Connection fresh{file};
  fresh.run("PRAGMA synchronous = OFF");
  fresh.run("PRAGMA journal_mode = WAL");
}

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file) { return std::make_unique<Sqlite>(file); }

}  // namespace pinakes::store
