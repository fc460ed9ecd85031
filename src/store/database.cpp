#include "store/database.hpp"

namespace pinakes::store {

std::optional<Row> Sql::first(std::string_view statement, Arguments arguments) {
  auto rows = run(statement, arguments);
  if (rows.empty()) return std::nullopt;
  return std::move(rows.front());
}

void Sql::attempt(const std::function<void()>& part) {
  run("SAVEPOINT part");
  try {
    part();
  } catch (...) {
    run("ROLLBACK TO part");
    run("RELEASE part");
    throw;
  }
  run("RELEASE part");
}

}  // namespace pinakes::store
