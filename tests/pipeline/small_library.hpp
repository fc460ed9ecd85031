#pragma once

#include <gmock/gmock.h>

#include "catalogue/records.hpp"
#include "core/files.hpp"
#include "jobs/queue.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/storage.hpp"
#include "support/scratch.hpp"

namespace pinakes::pipeline {

class SmallLibrary : public ::testing::Test {
 protected:
  /// True if there is work to do for it.
  bool add(const std::string& name, const std::vector<std::filesystem::path>& sidecars = {}) {
    bool busy = false;
    database.write([&](store::Sql& sql) { busy = take_in(sql, {scratch / name, sidecars}, {}); });
    return busy;
  }

  void add_new(const std::string& name, const std::string& bytes) {
    write_file(scratch / name, bytes);
    add(name);
  }

  Record record(const std::string& name) {
    return database.ask([&](store::Sql& sql) {
      return catalogue::full_record(sql, *storage.blobs, catalogue::item_at(sql, scratch / name).value());
    });
  }

  std::vector<std::string> texts(const std::string& name) {
    std::vector<std::string> all;
    for (const auto& finding : record(name).findings.value()) {
      if (finding.text) all.push_back(*finding.text);
    }
    return all;
  }

  bool is_idle() {
    return database.ask([](store::Sql& sql) { return jobs::Queue{sql}.is_idle(); });
  }

  testing::Scratch scratch;
  Storage storage = Storage::create(scratch / "library");
  store::Database& database = *storage.database;
};

}  // namespace pinakes::pipeline
