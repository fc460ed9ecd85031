#include "pipeline/worker_process.hpp"

#include <malloc.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <sstream>

#include "core/error.hpp"
#include "core/settings.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/worker.hpp"

namespace pinakes::pipeline {
namespace {

// Each message is one packet, which starts with one of these.
constexpr char finished_jobs = 'j';
constexpr char downloading = 'd';
constexpr char gave_up = 'x';

// News is only a hint, so it is dropped when the supervisor is too busy to take it.
void tell(char kind, const std::string& details = {}) {
  const auto packet = kind + details;
  ::send(STDIN_FILENO, packet.data(), packet.size(), MSG_NOSIGNAL | (kind == gave_up ? 0 : MSG_DONTWAIT));
}

void tell_download(const models::Download& download) {
  tell(downloading,
       std::format("{} {} {}\n{}", download.bytes_done, download.bytes_total, download.model, download.file));
}

models::Download download_in(const std::string& details) {
  models::Download download;
  std::istringstream words{details};
  words >> download.bytes_done >> download.bytes_total >> std::ws;
  std::getline(std::getline(words, download.model), download.file);
  return download;
}

// The models make and free tensors of tens of MB on every run. By default glibc would hand each back to the system,
// and fault it in again a page at a time.
void keep_freed_memory() {
  ::mallopt(M_ARENA_MAX, std::max(1, thread_count() / 4));
  ::mallopt(M_MMAP_MAX, 0);
  ::mallopt(M_TRIM_THRESHOLD, 256 << 20);
  ::mallopt(M_TOP_PAD, 16 << 20);
}

}  // namespace

void be_worker(const std::filesystem::path& library, const std::string& name, const MakeInference& make) {
  ::prctl(PR_SET_NAME, "pinakes-worker");
  std::signal(SIGINT, SIG_IGN);
  std::thread{[] {
    char nothing = 0;
    TEMP_FAILURE_RETRY(::read(STDIN_FILENO, &nothing, 1));
    std::_Exit(0);
  }}.detach();

  // No destructor runs on the way out: one might wait for a job, and the system frees the models faster.
  const auto give_up = [](const std::exception& fault) {
    tell(gave_up, fault.what());
    std::_Exit(1);
  };
  try {
    keep_freed_memory();
    const auto storage = Storage::open(library);
    StoredPins pins{*storage.database};
    Pool pool{thread_count()};
    const auto inference = make(pins, pool, tell_download);
    Worker worker{storage, *inference, pool, {.name = name, .on_finished = [] { tell(finished_jobs); }}};
    try {
      worker.run({});
    } catch (const std::exception& fault) {
      give_up(fault);
    }
    std::_Exit(0);
  } catch (const std::exception& fault) {
    give_up(fault);
  }
  std::unreachable();
}

WorkerProcess::WorkerProcess(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error{Fault::passing, "cannot start a worker: {}", std::strerror(errno)};
  }
  socket_.reset(ends[0]);
  const boost::scope::unique_fd theirs{ends[1]};

  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const auto& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, theirs.get(), STDIN_FILENO);
  // Whatever a library prints must not end up among the results.
  ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  const int fault = ::posix_spawn(&id_, words[0], &actions, nullptr, words.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (fault != 0) throw Error{Fault::passing, "cannot start a worker: {}", std::strerror(fault)};
}

WorkerProcess::~WorkerProcess() {
  kill();
  if (id_ != 0) TEMP_FAILURE_RETRY(::waitpid(id_, nullptr, 0));
}

WorkerProcess::News WorkerProcess::listen(std::chrono::milliseconds longest) {
  News news;
  pollfd waiting{.fd = socket_.get(), .events = POLLIN};
  ::poll(&waiting, 1, static_cast<int>(longest.count()));
  std::array<char, 4096> packet{};
  for (ssize_t size = 0; !news.ended && (size = ::recv(waiting.fd, packet.data(), packet.size(), MSG_DONTWAIT)) >= 0;) {
    news.ended = size == 0;
    if (news.ended) break;
    const std::string details(packet.data() + 1, packet.data() + size);
    if (packet[0] == finished_jobs) news.finished_jobs = true;
    if (packet[0] == downloading) news.download = download_in(details);
    if (packet[0] == gave_up) last_words_ = details;
  }
  return news;
}

void WorkerProcess::kill() const {
  if (id_ != 0) ::kill(id_, SIGKILL);
}

int WorkerProcess::wait() {
  int status = 0;
  TEMP_FAILURE_RETRY(::waitpid(std::exchange(id_, 0), &status, 0));
  if (!last_words_.empty()) throw Error{Fault::passing, "{}", last_words_};
  // Only a library that gave up on a file ends the process with a status and no word of ours.
  if (WIFEXITED(status)) return WEXITSTATUS(status) == 0 ? 0 : SIGABRT;
  return WTERMSIG(status);
}

}  // namespace pinakes::pipeline
