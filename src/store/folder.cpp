#include <fcntl.h>
#include <unistd.h>

#include <boost/scope/unique_fd.hpp>
#include <cstring>

#include "core/error.hpp"
#include "core/files.hpp"
#include "store/blobs.hpp"

namespace pinakes::store {
namespace {

namespace fs = std::filesystem;

class Folder final : public Blobs {
 public:
  explicit Folder(fs::path root) : root_{std::move(root)} {}

  // Unlike `write_file`, this does not sync the folder too: a film has thousands of previews.
  void put(std::string_view key, std::string_view bytes) override {
    const auto file = file_of(key);
    const auto draft = file.string() + "." + std::to_string(::gettid()) + ".part";
    std::error_code shows_in_open;
    fs::create_directories(file.parent_path(), shows_in_open);
    const boost::scope::unique_fd out{::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
    errno = out ? ENOSPC : errno;  // A short write sets no reason.
    if (!out || ::write(out.get(), bytes.data(), bytes.size()) != std::ssize(bytes) || ::fdatasync(out.get()) != 0 ||
        ::rename(draft.c_str(), file.c_str()) != 0) {
      const std::string reason = std::strerror(errno);
      ::unlink(draft.c_str());
      throw Error{Fault::passing, "cannot write {}: {}", file.string(), reason};
    }
  }

  std::optional<std::string> get(std::string_view key) override {
    const auto file = file_of(key);
    return fs::is_regular_file(file) ? std::optional{read_file(file)} : std::nullopt;
  }

  void remove_group(std::string_view group) override {
    std::error_code fault;
    fs::remove_all(file_of(group), fault);
    if (fault) throw Error{Fault::passing, "cannot remove {}: {}", address(group), fault.message()};
  }

  [[nodiscard]] std::string address(std::string_view key) const override { return file_of(key).string(); }

 private:
  [[nodiscard]] fs::path file_of(std::string_view key) const {
    if (key.empty() || key.starts_with('/') || key.starts_with('.') || key.contains("/.")) {
      throw Error{Fault::internal, "'{}' is not a blob's key", key};
    }
    return root_ / key;
  }

  fs::path root_;
};

}  // namespace

std::unique_ptr<Blobs> open_folder(const fs::path& folder) { return std::make_unique<Folder>(folder); }

}  // namespace pinakes::store
