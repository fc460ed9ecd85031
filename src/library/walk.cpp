#include "library/walk.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "decode/probe.hpp"

namespace pinakes::library {
namespace {

namespace fs = std::filesystem;

// What operating systems, file servers and programs leave among people's files.
bool is_hidden_or_litter(const fs::path& path) {
  const auto name = path.filename();
  return std::ranges::any_of(std::array{".*",           "node_modules",
                                        "__pycache__",  "@eaDir",
                                        "@Recycle",     "@Recently-Snapshot",
                                        "#recycle",     "#snapshot",
                                        "$RECYCLE.BIN", "System Volume Information",
                                        "lost+found",   "__MACOSX",
                                        "Thumbs.db",    "ehthumbs.db",
                                        "desktop.ini",  "Icon\r",
                                        "~$*",          "*~",
                                        "*.lrdata",     "*.part",
                                        "*.crdownload"},
                             [&](const char* glob) { return ::fnmatch(glob, name.c_str(), FNM_CASEFOLD) == 0; });
}

struct Listing {
  std::vector<fs::path> files;
  std::vector<fs::path> folders;
  std::error_code fault;
};

Listing list(const fs::path& folder) {
  Listing listing;
  for (fs::directory_iterator entry{folder, listing.fault}; entry != end(entry); entry.increment(listing.fault)) {
    if (is_hidden_or_litter(*entry)) continue;
    std::error_code leads_nowhere;
    if (entry->is_directory(leads_nowhere)) listing.folders.push_back(*entry);
    if (entry->is_regular_file(leads_nowhere)) listing.files.push_back(*entry);
  }
  std::ranges::sort(listing.files);
  std::ranges::sort(listing.folders);
  return listing;
}

class Walker {
 public:
  Walker(std::vector<std::string> exclude, const fs::path& library, Observer& observer)
      : exclude_{std::move(exclude)}, library_{settled_path(library)}, observer_{observer} {
    for (auto& glob : exclude_) {
      if (glob.starts_with("./")) glob.erase(0, 2);
      while (glob.ends_with('/')) glob.pop_back();
      if (!glob.starts_with('/')) glob.insert(0, "/");
    }
  }

  void start_at(const std::string& given) {
    const auto path = settled_path(given);
    std::error_code fault;
    const auto status = fs::status(path, fault);
    if (is_excluded(path) && !fs::is_directory(status)) return;
    walk_.roots.push_back(path);
    if (fault) {
      observer_.problem(given + ": " + fault.message());
    } else if (path == library_) {
      observer_.problem(given + ": this is the library's own folder");
    } else if (fs::is_directory(status)) {
      descend(path);
    } else if (fs::is_regular_file(status)) {
      named_in_[path.parent_path()].insert(path);
    } else {
      observer_.problem(given + ": this is neither a file nor a folder");
    }
  }

  Walk finish() && {
    for (const auto& [folder, named] : named_in_) {
      walk_.named.insert(named.begin(), named.end());
      auto files = named;
      for (auto& beside : list(folder).files) files.insert(std::move(beside));
      take({files.begin(), files.end()}, [&](const fs::path& file) { return named.contains(file); });
    }
    return std::move(walk_);
  }

 private:
  // A glob matches the end of a path, from the start of any name in it.
  [[nodiscard]] bool is_excluded(const fs::path& path) const {
    const auto& text = path.native();
    for (auto slash = text.find('/'); slash != std::string::npos; slash = text.find('/', slash + 1)) {
      for (const auto& glob : exclude_) {
        const int flags = FNM_CASEFOLD | (glob.contains("**") ? 0 : FNM_PATHNAME);
        if (::fnmatch(glob.c_str(), text.c_str() + slash, flags) == 0) return true;
      }
    }
    return false;
  }

  void descend(const fs::path& folder) {
    if (folder == library_ || !folders_seen_.insert(folder).second) return;
    const auto listing = list(folder);
    if (listing.fault) observer_.problem(folder.string() + ": " + listing.fault.message());
    take(listing.files, [](const fs::path&) { return true; });
    observer_.progress({.files = std::ssize(walk_.files), .still_looking = true});
    for (const auto& inner : listing.folders) {
      if (is_excluded(inner)) continue;
      const auto real = settled_path(inner);
      if (real != inner) {
        // A link back to a folder above would bring in everything beside the one that was asked for.
        if (folder.native().starts_with((real / "").native())) continue;
        walk_.roots.push_back(real);
      }
      descend(real);
    }
  }

  // A main file is taken, with its sidecars, if it or any of them is wanted.
  void take(const std::vector<fs::path>& files, const std::function<bool(const fs::path&)>& is_wanted) {
    const auto main_of = decode::main_files(files);
    std::vector<std::vector<fs::path>> sidecars(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (main_of[i] && !is_excluded(files[i])) sidecars[*main_of[i]].push_back(files[i]);
    }
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (main_of[i] || is_excluded(files[i])) continue;
      if (!is_wanted(files[i]) && std::ranges::none_of(sidecars[i], is_wanted)) continue;
      if (files_seen_.insert(files[i].native()).second) walk_.files.push_back({files[i], std::move(sidecars[i])});
    }
  }

  std::vector<std::string> exclude_;
  fs::path library_;
  Observer& observer_;
  std::set<fs::path> folders_seen_;
  std::set<std::string> files_seen_;
  std::map<fs::path, std::set<fs::path>> named_in_;
  Walk walk_;
};

}  // namespace

fs::path settled_path(const fs::path& path) {
  std::error_code fault;
  auto whole = fs::absolute(path, fault);
  const bool is_file = !fs::is_directory(whole, fault) && whole.has_filename();
  auto settled = fs::weakly_canonical(is_file ? whole.parent_path() : whole, fault);
  if (fault) return whole;
  if (is_file) return settled / whole.filename();
  return settled.has_filename() ? settled : settled.parent_path();
}

Walk walk(const std::vector<std::string>& paths, const std::vector<std::string>& exclude, const fs::path& library,
          Observer& observer) {
  Walker walker{exclude, library, observer};
  for (const auto& path : paths) walker.start_at(path);
  return std::move(walker).finish();
}

}  // namespace pinakes::library
