#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "cli/output.hpp"
#include "core/error.hpp"
#include "library/library.hpp"

namespace pinakes::cli {
namespace {

constexpr auto worker_word = "--as-worker";

// There is nothing to save: what was finished is committed, and the worker ends with us.
void on_interrupt(int signal) {
  constexpr std::string_view message = "\nStopped. The same command carries on from here.\n";
  std::ignore = ::write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

template <class Operation>
void perform(const Operation& operation, const Command& command, Console& console) {
  using Output = Operation::Output;
  if (Operation::about.right != Right::read) std::signal(SIGINT, on_interrupt);
  // This is still the running program after a new build has replaced its file.
  library::Library library{command.library, {"/proc/self/exe", worker_word}, Access::owner(), console};
  Page page{console};
  library.call(operation, [&](const Output& output) {
    if (command.json) {
      console.print(as_json(output));
    } else {
      write(page, operation, output);
    }
  });
  page.flush();
}

int exit_status(int count, char** words) {
  Console console;
  try {
    if (const auto command = parse(count, words)) {
      std::visit([&](const auto& operation) { perform(operation, *command, console); }, command->operation);
    }
    console.finish();
  } catch (const std::exception& fault) {
    console.problem(fault.what());
    const auto* error = dynamic_cast<const Error*>(&fault);
    if (error != nullptr && error->fault() == Fault::usage) return 2;
  }
  return console.had_problems() ? 1 : 0;
}

}  // namespace
}  // namespace pinakes::cli

int main(int count, char** words) {
  using namespace pinakes;
  if (count == 4 && std::string_view{words[1]} == cli::worker_word) library::be_worker(words[2], words[3]);
  const int status = cli::exit_status(count, words);
  // The library is closed by now, and the media libraries' own tidying would only cost time.
  std::fflush(nullptr);
  std::_Exit(status);
}
