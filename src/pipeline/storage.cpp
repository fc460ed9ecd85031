#include "pipeline/storage.hpp"

#include <sys/stat.h>

#include <cstring>

#include "catalogue/schema.hpp"
#include "core/error.hpp"
#include "jobs/queue.hpp"

namespace pinakes::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr auto database_name = "catalogue.db";
constexpr auto index_name = "index";
constexpr auto blobs_name = "blobs";

Storage storage_in(const fs::path& folder) {
  const auto real = fs::canonical(folder);
  return {real, store::open_sqlite(real / database_name), store::open_folder(real / blobs_name)};
}

// False for a database that is still empty.
bool has_our_format(store::Sql& sql, const fs::path& folder) {
  if (!sql.has_table("settings")) return false;
  const auto format = catalogue::setting(sql, "format").value_or("unknown");
  if (format == std::to_string(library_format)) return true;
  throw Error{Fault::refused,
              "the library at {} is from a newer version of Pinakes (format {}, where this one reads {}); upgrade to "
              "open it",
              folder.string(), format, library_format};
}

void make_private_folder(const fs::path& folder) {
  std::error_code shows_in_mkdir;
  fs::create_directories(folder.parent_path(), shows_in_mkdir);
  if (::mkdir(folder.c_str(), 0700) == 0) return;
  const std::string reason = std::strerror(errno);
  if (!fs::is_directory(folder)) throw Error{Fault::refused, "cannot make the folder {}: {}", folder.string(), reason};
}

}  // namespace

bool Storage::exists(const fs::path& folder) {
  std::error_code fault;
  const bool found = fs::exists(folder / database_name, fault);
  if (fault) throw Error{Fault::refused, "cannot open the library at {}: {}", folder.string(), fault.message()};
  return found;
}

Storage Storage::open(const fs::path& folder) {
  if (exists(folder)) {
    auto storage = storage_in(folder);
    if (storage.database->ask([&](store::Sql& sql) { return has_our_format(sql, folder); })) return storage;
  }
  throw Error{Fault::not_found, "there is no library at {}; `pinakes add` makes one", folder.string()};
}

Storage Storage::create(const fs::path& folder) {
  make_private_folder((fs::absolute(folder) / "").parent_path());
  for (const char* name : {index_name, blobs_name}) {
    if (fs::exists(folder / name) && !exists(folder)) {
      throw Error{Fault::refused, "{} is not a library, and a new one would take over its '{}'; name another folder",
                  folder.string(), name};
    }
  }
  store::create_sqlite(fs::absolute(folder) / database_name);
  auto storage = storage_in(folder);
  storage.database->write([&](store::Sql& sql) {
    if (has_our_format(sql, folder)) return;
    catalogue::create_tables(sql);
    jobs::create_tables(sql);
    catalogue::set(sql, "format", std::to_string(library_format));
    catalogue::set(sql, "identity", catalogue::random_id() + catalogue::random_id());
  });
  for (const char* name : {index_name, blobs_name}) make_private_folder(storage.folder / name);
  return storage;
}

fs::path Storage::index_folder() const { return folder / index_name; }

fs::path Storage::presence_file() const { return folder / "workers.lock"; }

}  // namespace pinakes::pipeline
