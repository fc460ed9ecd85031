#pragma once

#include "index/log.hpp"
#include "store/database.hpp"

namespace pinakes::pipeline {

/// Tells the index to take the item as the catalogue now has it, or to drop one that is gone.
void log_change(store::Sql& sql, const std::string& item);
void log_change_to_all(store::Sql& sql);
[[nodiscard]] std::int64_t last_change(store::Sql& sql);

/// The log holds only each item's latest change, and no data of its own, so it never outgrows the catalogue.
class ChangeLog final : public index::Log {
 public:
  explicit ChangeLog(store::Database& database) : database_{database} {}

  [[nodiscard]] std::string identity() override;
  [[nodiscard]] std::vector<index::Change> after(std::int64_t sequence, int most) override;

 private:
  store::Database& database_;
};

}  // namespace pinakes::pipeline
