#include "analyse/documents.hpp"

#include <charconv>
#include <utility>

#include "analyse/subtitles.hpp"
#include "decode/pdf.hpp"
#include "decode/text_file.hpp"
#include "text/passages.hpp"
#include "text/script.hpp"

namespace pinakes::analyse {
namespace {

/// Hands findings on in batches. Reading is quick beside what follows it, so a task that carries on reads from the
/// start again, and the bookmark is the number of findings to pass over.
class Batches {
 public:
  Batches(const Task& task, Receiver& receiver, const std::stop_token& stop)
      : task_{task}, receiver_{receiver}, stop_{stop} {
    std::from_chars(task.bookmark.data(), task.bookmark.data() + task.bookmark.size(), kept_);
  }

  void add(Finding finding) {
    if (!task_.analysers.contains(finding.by) || ++count_ <= kept_) return;
    waiting_.push_back(std::move(finding));
    if (waiting_.size() == batch_size) flush();
  }

  void reached(double done, double whole) {
    if (stop_.stop_requested()) throw Error{Fault::stopped, "stopped reading {}", task_.file.filename().string()};
    receiver_.progress(done / whole);
  }

  void flush() {
    if (!waiting_.empty())
      receiver_.keep({.findings = std::exchange(waiting_, {}), .bookmark = std::to_string(count_)});
  }

 private:
  static constexpr std::size_t batch_size = 500;

  const Task& task_;
  Receiver& receiver_;
  const std::stop_token& stop_;
  std::size_t kept_ = 0;
  std::size_t count_ = 0;
  std::vector<Finding> waiting_;
};

Finding found(const text::Passage& passage, std::optional<int> page = std::nullopt, std::int64_t page_offset = 0) {
  return {.type = FindingType::text,
          .by = Analyser::text,
          .at = {.page = page, .offset = page_offset + passage.offset, .length = passage.length},
          .text = std::string{passage.text}};
}

/// As "2, 5–9", and no longer than a line.
std::string listed(const std::vector<int>& pages) {
  std::string list;
  for (std::size_t first = 0, last = 0; first < pages.size(); first = ++last) {
    if (list.size() > 60) return list + ", …";
    while (last + 1 < pages.size() && pages[last + 1] == pages[last] + 1) ++last;
    list += (first > 0 ? ", " : "") + std::to_string(pages[first]);
    if (last > first) list += "–" + std::to_string(pages[last]);
  }
  return list;
}

std::vector<std::string> read_pdf(const std::filesystem::path& file, Batches& batches) {
  const decode::Pdf pdf{file};
  std::vector<int> blank;
  std::int64_t offset = 0;
  for (int page = 1; page <= pdf.pages(); ++page) {
    batches.reached(page - 1, pdf.pages());
    const auto content = pdf.text(page);
    const auto passages = text::passages(content, false);
    for (const auto& passage : passages) batches.add(found(passage, page, offset));
    if (passages.empty()) blank.push_back(page);
    offset += std::ssize(text::code_points(content));
  }
  std::vector<std::string> warnings;
  if (pdf.truncated()) warnings.emplace_back("the file is truncated: pages may be missing");
  if (!blank.empty()) {
    warnings.push_back(std::format("no text layer on {} {} of {}: scanned pages are not read",
                                   blank.size() == 1 ? "page" : "pages", listed(blank), pdf.pages()));
  }
  return warnings;
}

std::vector<std::string> read_plain(const Task& task, Batches& batches) {
  const auto content = decode::read_text(task.file);
  const auto passages = text::passages(content, task.probe.format == decode::Format::markdown);
  for (std::size_t i = 0; i < passages.size(); ++i) {
    batches.reached(i, passages.size());
    batches.add(found(passages[i]));
  }
  if (passages.empty()) return {"the file holds nothing but white space"};
  return {};
}

}  // namespace

std::vector<std::string> read_document(const Task& task, Receiver& receiver, const std::stop_token& stop) {
  Batches batches{task, receiver, stop};
  std::vector<std::string> warnings;
  if (task.probe.format == decode::Format::pdf) {
    warnings = read_pdf(task.file, batches);
  } else if (task.probe.format == decode::Format::subtitles) {
    for (const auto& cue : decode::read_sidecar(task.file).cues) batches.add(spoken(cue));
  } else if (task.probe.format != decode::Format::telemetry) {
    warnings = read_plain(task, batches);
  }
  batches.flush();
  batches.reached(1, 1);
  return warnings;
}

}  // namespace pinakes::analyse
