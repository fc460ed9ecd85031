#include "models/hub/blob.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <boost/scope/unique_fd.hpp>
#include <cerrno>
#include <thread>

#include "core/digest.hpp"
#include "core/files.hpp"
#include "core/git_hash.hpp"

namespace pinakes::models {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Descriptor = boost::scope::unique_fd;

[[noreturn]] void fail_on(const fs::path& file) {
  const std::error_code cause{errno, std::generic_category()};
  throw fs::filesystem_error{"cannot write", file, cause};
}

Descriptor open_to_append(const fs::path& file) {
  fs::create_directories(file.parent_path());
  Descriptor descriptor{::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)};
  if (!descriptor) fail_on(file);
  return descriptor;
}

class Fetch {
 public:
  Fetch(const Hub& hub, const Blob& blob, const fs::path& file)
      : hub_{hub}, blob_{blob}, file_{file}, part_{file.string() + ".incomplete"} {}

  [[nodiscard]] Descriptor wait_for(const fs::path& lock) {
    auto descriptor = open_to_append(lock);
    while (::flock(descriptor.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) fail_on(lock);
      report(bytes_held());
      std::this_thread::sleep_for(100ms);
    }
    return descriptor;
  }

  void run() {
    // A try that gets further than any before it is not counted: a poor line may drop a large file many times.
    auto furthest = bytes_held();
    for (int failures = 1;; ++failures) {
      try {
        return attempt();
      } catch (const Error& error) {
        if (bytes_held() > furthest) failures = 1;
        furthest = std::max(furthest, bytes_held());
        if (!net::wait_to_retry(error, failures, hub_.retries)) throw;
      }
    }
  }

 private:
  void attempt() {
    const auto part = open_to_append(part_);
    receive_rest(part);
    if ((blob_.hash.size() == 64 ? sha256_of_file(part_) : git_hash(read_file(part_))) != blob_.hash) {
      fs::remove(part_);
      throw Error{Fault::passing, "what arrived does not match the hub's hash"};
    }
    if (::fdatasync(part.get()) != 0) fail_on(part_);
    const auto size = bytes_held();
    fs::rename(part_, file_);
    if (hub_.on_download) hub_.on_download({blob_.download.model, blob_.download.file, size, size});
  }

  void receive_rest(const Descriptor& part) {
    constexpr int partial_content = 206;
    constexpr int nothing_left = 416;
    auto request = hub_.request(blob_.address);
    auto held = request.first_byte = bytes_held();
    report(held);
    const auto answer = net::send(request, [&](const net::Response& response, std::string_view piece) {
      if (std::exchange(request.first_byte, 0) > 0 && response.status != partial_content) {
        fs::resize_file(part_, held = 0);
      }
      while (!piece.empty()) {
        const auto count = TEMP_FAILURE_RETRY(::write(part.get(), piece.data(), piece.size()));
        if (count < 0) fail_on(part_);
        piece.remove_prefix(count);
        held += count;
      }
      report(held);
    });
    if (answer.status != nothing_left) hub_.expect_success(answer, blob_.download.model);
  }

  [[nodiscard]] std::int64_t bytes_held() const {
    std::error_code missing;
    const auto size = fs::file_size(part_, missing);
    return missing ? 0 : static_cast<std::int64_t>(size);
  }

  void report(std::int64_t held) {
    const auto now = std::chrono::steady_clock::now();
    if (!hub_.on_download || now < next_report_) return;
    next_report_ = now + 200ms;
    auto download = blob_.download;
    download.bytes_done = held;
    download.bytes_total = std::max(download.bytes_total, held);
    hub_.on_download(download);
  }

  const Hub& hub_;
  const Blob& blob_;
  fs::path file_;
  fs::path part_;
  std::chrono::steady_clock::time_point next_report_;
};

}  // namespace

void fetch_blob(const Hub& hub, const Blob& blob, const fs::path& file, const fs::path& lock) {
  Fetch fetch{hub, blob, file};
  const auto held = fetch.wait_for(lock);
  if (!fs::exists(file)) fetch.run();
}

}  // namespace pinakes::models
