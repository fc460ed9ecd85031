#include "cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <utility>

#include "cli/columns.hpp"
#include "core/error.hpp"
#include "core/printable.hpp"
#include "core/settings.hpp"

namespace pinakes::cli {
namespace {

using namespace std::chrono_literals;

void say(const std::string& text) {
  std::fflush(stdout);
  std::fputs(text.c_str(), stderr);
}

std::string roughly(Seconds time) {
  const auto minutes = std::lround(time / 60);
  if (time < 90) return std::to_string(std::max(1L, std::lround(time))) + " s";
  if (minutes < 90) return std::to_string(minutes) + " min";
  return std::to_string(minutes / 60) + " h " + std::to_string(minutes % 60) + " min";
}

int terminal_width() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

std::string progress_line(const library::Progress& progress) {
  using std::to_string;
  if (const auto& download = progress.download) {
    const auto megabytes = [](std::int64_t bytes) { return to_string(bytes / 1'000'000); };
    return "Downloading " + megabytes(download->bytes_done) + " of " + megabytes(download->bytes_total) + " MB" +
           (progress.time_left ? ", about " + roughly(*progress.time_left) + " left: " : ": ") + download->model;
  }
  if (progress.still_looking) return "Looking for files: " + to_string(progress.files) + " so far";
  return "Cataloguing: " + to_string(progress.files_done) + " of " + to_string(progress.files) + " done" +
         (progress.time_left ? ", about " + roughly(*progress.time_left) + " left" : "");
}

Console::Console() : on_terminal_{::isatty(STDERR_FILENO) != 0 && setting("TERM") != "dumb"} {}

void Console::print(const std::string& line) {
  wipe();
  std::fwrite(line.data(), 1, line.size(), stdout);
  std::fputc('\n', stdout);
}

void Console::finish() {
  wipe();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Error{Fault::passing, "cannot write the results: {}", std::strerror(errno)};
  }
}

void Console::progress(const library::Progress& progress) {
  std::fflush(stdout);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_progress_ < (on_terminal_ ? 150ms : 10s)) return;
  last_progress_ = now;
  const auto line = printable(progress_line(progress));
  // A line that wrapped could not be wiped.
  say(on_terminal_ ? "\r" + clipped(line, terminal_width() - 1) + "\033[K" : line + '\n');
  progress_showing_ = on_terminal_;
}

void Console::note(const std::string& message) {
  wipe();
  say(printable(message) + '\n');
}

void Console::problem(const std::string& message) {
  had_problems_ = true;
  note("pinakes: " + message);
}

void Console::wipe() {
  if (std::exchange(progress_showing_, false)) say("\r\033[K");
}

}  // namespace pinakes::cli
