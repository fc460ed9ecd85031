#pragma once

#include "cli/columns.hpp"
#include "cli/console.hpp"
#include "library/operations.hpp"

namespace pinakes::cli {

/// One line of valid UTF-8, whatever bytes a file's name holds.
template <class Output>
[[nodiscard]] std::string as_json(const Output& output);

/// Output for a person: rows that wait to be aligned with each other.
class Page {
 public:
  explicit Page(Console& console) : console_{console} {}

  void row(Cells cells) { rows_.push_back(std::move(cells)); }
  /// Prints the rows so far. Later ones are aligned afresh.
  void flush();
  /// As `flush`, and then leaves a blank line unless the page is still empty.
  void paragraph();
  void remark(const std::string& message);

 private:
  Console& console_;
  std::vector<Cells> rows_;
  bool empty_ = true;
};

/// `00:41–00:47`, `page 12` or nothing.
[[nodiscard]] std::string place_text(const Place& at);

/// For a person, the progress and the summary say all there is of these.
inline void write(Page&, const library::Add&, const Record&) {}
inline void write(Page&, const library::RetryJobs&, const Record&) {}

void write(Page& page, const library::List&, const Record& record);
void write(Page& page, const library::Show&, const Record& record);
void write(Page& page, const library::Remove&, const Record& record);
void write(Page& page, const library::Search& search, const library::Found& found);
void write(Page& page, const library::JobReport& job);
void write(Page& page, const library::ModelReport& model);
void write(Page& page, const library::SettingsReport& settings);

/// Reports read the same whichever operation gave them.
template <class Operation, class Report>
void write(Page& page, const Operation&, const Report& report) {
  write(page, report);
}

}  // namespace pinakes::cli
