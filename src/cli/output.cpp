#include "cli/output.hpp"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <format>
#include <ranges>
#include <span>
#include <sstream>
#include <utility>

#include "core/names.hpp"
#include "core/printable.hpp"

namespace pinakes::cli {
namespace {

constexpr int widest_name = 48;
constexpr int widest_text = 100;
/// A classifier's runners-up help a search, but would read as things that were seen.
constexpr double least_scene_shown = 0.2;

std::string clock_time(Seconds time) {
  const auto whole = static_cast<std::int64_t>(time);
  const auto minutes = std::format("{:02}:{:02}", whole / 60 % 60, whole % 60);
  return whole < 3600 ? minutes : std::to_string(whole / 3600) + ":" + minutes;
}

std::string on_one_line(const std::string& text) {
  std::istringstream words{text};
  std::string line;
  for (std::string word; words >> word;) line += (line.empty() ? "" : " ") + word;
  return line;
}

std::string measurements(const Media& media) {
  Cells parts;
  if (media.duration) parts.push_back(clock_time(*media.duration));
  if (media.width && media.height) parts.push_back(std::format("{}×{}", *media.width, *media.height));
  if (media.pages) parts.push_back(std::to_string(*media.pages) + (media.pages == 1 ? " page" : " pages"));
  return boost::join(parts, ", ");
}

std::string condition(const Record& record) {
  return name_of(record.state) + (record.missing ? ", incomplete" : "") + (record.offline ? ", offline" : "");
}

bool is_label(const Finding& finding) {
  return finding.type == FindingType::object || finding.type == FindingType::scene;
}

bool share_a_row(const Finding& a, const Finding& b) {
  return is_label(a) && a.type == b.type && a.at.start == b.at.start;
}

/// "person ×3, boat", for the objects or the scenes of one frame.
std::string labels_in(std::span<const Finding> labels) {
  Cells names;
  for (const auto& label : labels) {
    if (label.type == FindingType::scene && label.confidence < least_scene_shown) continue;
    const auto synonyms = label.text.value_or("");
    names.push_back(synonyms.substr(0, synonyms.find(',')));
  }
  Cells counted;
  for (auto name = names.begin(); name != names.end(); ++name) {
    if (std::find(names.begin(), name, *name) != name) continue;
    const auto count = std::count(name, names.end(), *name);
    counted.push_back(count > 1 ? *name + " ×" + std::to_string(count) : *name);
  }
  return boost::join(counted, ", ");
}

void write_facts(Page& page, const Record& record) {
  const auto fact = [&](const char* name, const std::string& value) {
    if (!value.empty()) page.row({std::string{"  "} + name, value});
  };
  fact("id", record.id);
  fact("kind", record.kind.transform(name_of<Kind>).value_or(""));
  fact("state", condition(record));
  fact("error", record.error.value_or(""));
  fact("collection", record.collection);
  fact("media", measurements(record.media.value_or({})));
  const auto captured = record.captured.value_or({});
  fact("captured", captured.time.value_or(""));
  if (captured.lat && captured.lon) fact("position", std::format("{:.5f}, {:.5f}", *captured.lat, *captured.lon));
  fact("tags", boost::join(record.tags.value_or({}), ", "));
  for (const auto& sidecar : record.sidecars.value_or({})) fact("sidecar", sidecar);
  for (const auto& warning : record.warnings.value_or({})) fact("warning", warning);
  for (const auto& [part, why] : record.missing.value_or({})) fact("made without", std::format("{}: {}", part, why));
  if (record.previews) fact("previews", std::filesystem::path{record.previews->front().path}.parent_path());
}

}  // namespace

void Page::flush() {
  for (const auto& line : aligned(std::exchange(rows_, {}))) {
    console_.print(line);
    empty_ = false;
  }
}

void Page::paragraph() {
  flush();
  if (!empty_) console_.print("");
}

void Page::remark(const std::string& message) {
  flush();
  console_.note(message);
}

std::string place_text(const Place& at) {
  if (at.page) return "page " + std::to_string(*at.page);
  if (!at.start) return "";
  const auto start = clock_time(*at.start);
  const auto end = clock_time(at.end.value_or(*at.start));
  return start == end ? start : start + "–" + end;
}

void write(Page& page, const library::List&, const Record& record) {
  page.row({record.id, record.kind.transform(name_of<Kind>).value_or(""), condition(record),
            record.collection == "default" ? "" : record.collection, record.path});
}

void write(Page& page, const library::Show&, const Record& record) {
  page.paragraph();
  page.row({record.path});
  page.flush();
  write_facts(page, record);
  if (record.findings->empty()) return;
  page.paragraph();
  for (const auto run : *record.findings | std::views::chunk_by(share_a_row)) {
    const auto& first = run.front();
    const auto text = is_label(first) ? labels_in(run) : on_one_line(first.text.value_or(""));
    if (!is_label(first) || !text.empty()) page.row({"  " + place_text(first.at), name_of(first.type), text});
  }
}

void write(Page& page, const library::Remove&, const Record& record) { page.row({"removed", record.id, record.path}); }

void write(Page& page, const library::Search& search, const library::Found& found) {
  if (search.queries.size() > 1) {
    page.paragraph();
    page.row({found.query + ":"});
    page.flush();
  }
  for (const auto& hit : found.hits) {
    // The name alone would not say which of two files is meant.
    const bool shared = std::ranges::any_of(
        found.hits, [&](const library::Hit& other) { return other.name == hit.name && other.id != hit.id; });
    const auto name = shared ? hit.path : clipped(printable(hit.name), widest_name);
    page.row({name + (hit.offline ? " (offline)" : ""), place_text(hit.at), boost::join(hit.why, ", "),
              clipped(on_one_line(hit.text), widest_text)});
  }
  if (found.hits.empty()) page.remark("Nothing found");
}

void write(Page& page, const library::JobReport& job) {
  const auto share = job.progress > 0 ? std::to_string(static_cast<int>(job.progress * 100)) + "%" : "";
  page.row({name_of(job.state), name_of(job.stage), share, job.path, job.error.value_or("")});
}

void write(Page& page, const library::ModelReport& model) {
  const auto remark = !model.model           ? "default: " + model.defaults.front()
                      : model.better.empty() ? ""
                                             : "better: " + boost::join(model.better, ", ");
  page.row(
      {name_of(model.role), model.model.value_or("not needed yet"), model.revision.value_or("").substr(0, 7), remark});
}

void write(Page& page, const library::SettingsReport& settings) { page.row({"script", name_of(settings.script)}); }

}  // namespace pinakes::cli
