#include "models/source.hpp"

#include <set>

#include "core/digest.hpp"
#include "core/error.hpp"
#include "core/settings.hpp"

namespace pinakes::models {

std::filesystem::path Source::get(std::string_view file) const {
  if (auto path = find(file)) return *std::move(path);
  throw Error{Fault::bad_input, "the model {} has no {}", name(), file};
}

std::filesystem::path converted_folder(const Source& source) {
  return cache_home() / "pinakes" / "models" / source.identity();
}

FolderSource::FolderSource(const std::filesystem::path& folder) : folder_{std::filesystem::absolute(folder)} {
  if (!std::filesystem::is_directory(folder_)) throw Error{Fault::bad_input, "there is no model folder {}", name()};
}

std::string FolderSource::identity() const {
  std::set<std::string> files;
  for (const auto& file : std::filesystem::recursive_directory_iterator{folder_}) {
    if (!file.is_regular_file()) continue;
    files.insert(std::format("{} {} {}\n", file.path().string(), file.file_size(),
                             file.last_write_time().time_since_epoch().count()));
  }
  std::string listing;
  for (const auto& line : files) listing += line;
  return "folder-" + sha256(listing).substr(0, 16);
}

std::optional<std::filesystem::path> FolderSource::find(std::string_view file) const {
  auto path = folder_ / file;
  if (!std::filesystem::is_regular_file(path)) return std::nullopt;
  return path;
}

}  // namespace pinakes::models
