#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "store/values.hpp"

namespace pinakes::store {

/// The few words that differ between databases. All other SQL is written once.
struct Dialect {
  std::string_view serial_key;   ///< Declares a rising primary key that is never given twice.
  std::string_view skip_locked;  ///< Ends a SELECT whose rows the transaction is about to claim.
};

/// One open transaction.
class Sql {
 public:
  using Arguments = std::initializer_list<Argument>;

  virtual ~Sql() = default;
  [[nodiscard]] virtual Dialect dialect() const = 0;
  [[nodiscard]] virtual bool has_table(std::string_view name) = 0;
  /// Runs one statement. Throws `Fault::passing` for a lock or a full disk.
  virtual std::vector<Row> run(std::string_view statement, Arguments arguments) = 0;

  std::vector<Row> run(std::string_view statement) { return run(statement, {}); }
  [[nodiscard]] std::optional<Row> first(std::string_view statement, Arguments arguments = {});

  /// The first column of every row.
  template <class T>
  [[nodiscard]] std::vector<T> column(std::string_view statement, Arguments arguments = {}) {
    std::vector<T> values;
    for (const auto& row : run(statement, arguments)) values.push_back(row.at<T>(0));
    return values;
  }

  /// Runs `part`. If it throws, its changes alone are undone, and the transaction can go on.
  void attempt(const std::function<void()>& part);
};

/// The port to SQL. Many threads and processes may use one database at once.
class Database {
 public:
  using Work = std::function<void(Sql&)>;

  virtual ~Database() = default;
  /// Sees the data as it stood at one moment, and waits for no writer.
  virtual void read(const Work& work) = 0;
  /// Commits all of it, or none if it throws. What is committed outlives the process.
  virtual void write(const Work& work) = 0;
  /// Makes what is committed outlive a power cut too.
  virtual void flush() = 0;

  /// What `question` makes of the data as it stands.
  template <class Question>
  [[nodiscard]] auto ask(Question question) {
    std::invoke_result_t<Question, Sql&> answer{};
    read([&](Sql& sql) { answer = question(sql); });
    return answer;
  }
};

/// Makes an empty SQLite database that only its owner can read, unless the file is one already.
void create_sqlite(const std::filesystem::path& file);
[[nodiscard]] std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file);

}  // namespace pinakes::store
