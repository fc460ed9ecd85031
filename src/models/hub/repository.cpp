#include "models/hub/repository.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>

#include "core/files.hpp"
#include "core/json.hpp"
#include "core/log.hpp"
#include "models/hub/blob.hpp"

namespace pinakes::models {
namespace {

namespace fs = std::filesystem;

// A name becomes part of an address and of a path, so it must lead nowhere else.
bool is_plain_path(std::string_view path) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::string_view{"-_./"}.contains(c); };
  return !path.empty() && std::ranges::all_of(path, plain) && !path.contains("..") && !path.starts_with('/') &&
         !path.ends_with('/');
}

std::string folder_name(const std::string& name) {
  if (!is_plain_path(name) || name.contains("--") || std::ranges::count(name, '/') > 1) {
    throw Error{Fault::bad_input, "'{}' is neither a folder nor a hub name such as openai/whisper-small", name};
  }
  return "models--" + boost::replace_all_copy(name, "/", "--");
}

[[noreturn]] void not_the_hub() { throw Error{Fault::passing, "the answer is not one that the hub would give"}; }

/// Runs `work`, and says what to do about a fault of the network or of the cache's disk.
template <class Work>
auto with_advice(std::string_view wanted, Work work) try {
  return work();
} catch (const fs::filesystem_error& fault) {
  throw Error{Fault::passing, "cannot keep {} at {}: {}; HF_HOME names another place for models", wanted,
              fault.path1().string(), fault.code().message()};
} catch (const Error& error) {
  if (error.fault() != Fault::passing) throw;
  throw Error{Fault::passing, "cannot download {}: {}; check the network, or set HF_ENDPOINT to a mirror", wanted,
              error.what()};
}

// The linked headers describe a file that the answer redirects to.
std::string about_file(const net::Response& response, const std::string& linked, const std::string& own) {
  return response.header(linked).value_or(response.header(own).value_or(""));
}

std::string hash_in(const net::Response& response) {
  auto hash = about_file(response, "x-linked-etag", "etag");
  if (hash.starts_with("W/")) hash.erase(0, 2);
  std::erase(hash, '"');
  if (!is_hexadecimal(hash, 40) && !is_hexadecimal(hash, 64)) not_the_hub();
  return hash;
}

void link_to(const fs::path& blob, const fs::path& link) {
  fs::create_directories(link.parent_path());
  std::error_code fault;
  if (!fs::exists(link)) fs::remove(link, fault);  // One whose blob was deleted.
  fs::create_symlink(blob.lexically_relative(link.parent_path()), link, fault);
  // Some disks have no links. The Python client then moves the file too.
  if (fault && !fs::exists(link)) fs::rename(blob, link);
}

}  // namespace

Repository::Repository(Hub hub, std::string name, std::string commit)
    : hub_{std::move(hub)},
      name_{std::move(name)},
      folder_{hub_.cache / folder_name(name_)},
      commit_{commit.empty() ? main_commit() : std::move(commit)} {
  if (!is_hexadecimal(commit_, 40)) throw Error{Fault::bad_input, "'{}' is no revision of {}", commit_, name_};
}

std::string Repository::identity() const { return std::format("{}-{}", folder_.filename().string(), commit_); }

std::string Repository::main_commit() const {
  const auto reference = folder_ / "refs" / "main";
  if (fs::exists(reference)) {
    auto commit = boost::trim_copy(read_file(reference));
    if (is_hexadecimal(commit, 40) && fs::exists(folder_ / "snapshots" / commit)) return commit;
  }
  if (hub_.offline)
    throw Error{Fault::refused, "{} is not in {}, and HF_HUB_OFFLINE is set", name_, hub_.cache.string()};
  auto commit = with_advice(name_, [&] { return list("main").commit; });
  write_file(reference, commit);
  return commit;
}

Repository::Listing Repository::list(std::string_view revision) const {
  const auto request = hub_.request(std::format("api/models/{}/revision/{}", name_, revision));
  const auto response = net::with_retries(hub_.retries, [&] { return net::send(request); });
  hub_.expect_success(response, name_);
  Listing listing;
  try {
    const auto json = boost::json::parse(response.body);
    listing.commit = json.at("sha").as_string();
    for (const auto& file : json.at("siblings").as_array()) listing.files.emplace(file.at("rfilename").as_string());
  } catch (const boost::system::system_error&) {
    not_the_hub();
  }
  if (!is_hexadecimal(listing.commit, 40)) not_the_hub();
  return listing;
}

bool Repository::known_to_lack(std::string_view file) const {
  if (fs::exists(folder_ / ".no_exist" / commit_ / file)) return true;
  // The Python client leaves this list when it downloads a snapshot.
  const auto tree = folder_ / "trees" / (commit_ + ".json");
  if (!fs::exists(tree)) return false;
  boost::system::error_code unreadable;
  const auto json = boost::json::parse(read_file(tree), unreadable);
  const auto* files = json.find_pointer("/files", unreadable);
  return files != nullptr && files->is_object() && !files->get_object().contains(file);
}

std::optional<fs::path> Repository::find(std::string_view file) const {
  if (!is_plain_path(file)) return std::nullopt;
  auto link = folder_ / "snapshots" / commit_ / file;
  if (fs::is_regular_file(link)) return link;
  if (known_to_lack(file)) return std::nullopt;
  const auto wanted = std::format("{} of {}", file, name_);
  if (hub_.offline) {
    throw Error{Fault::passing, "{} is not in {}, and HF_HUB_OFFLINE is set", wanted, hub_.cache.string()};
  }
  if (with_advice(wanted, [&] { return download(file, link); })) return link;
  try {
    write_file(folder_ / ".no_exist" / commit_ / file, "");
  } catch (const Error& read_only_cache) {
    log::debug(read_only_cache.what());
  }
  return std::nullopt;
}

bool Repository::download(std::string_view file, const fs::path& link) const {
  const auto address = std::format("{}/resolve/{}/{}", name_, commit_, file);
  const auto response =
      net::with_retries(hub_.retries, [&] { return net::send(hub_.request(address, net::Method::head)); });
  if (response.header("x-error-code") == "EntryNotFound") return false;
  // A mirror may say the same of a file that does not exist and of one that it withholds. The cache keeps our
  // conclusion for good, so it is drawn from the list of files.
  if ((response.status == 403 || response.status == 404) && !list(commit_).files.contains(file)) return false;
  // Once the hub has described the file, it does not matter whether its file store takes such a request.
  if (!response.header("x-linked-etag")) hub_.expect_success(response, name_);

  const auto size = std::strtoll(about_file(response, "x-linked-size", "content-length").c_str(), nullptr, 10);
  const Blob blob{address, hash_in(response), {.model = name_, .file = std::string{file}, .bytes_total = size}};
  const auto stored = folder_ / "blobs" / blob.hash;
  fetch_blob(hub_, blob, stored, hub_.cache / ".locks" / folder_.filename() / (blob.hash + ".lock"));
  link_to(stored, link);
  return true;
}

}  // namespace pinakes::models
