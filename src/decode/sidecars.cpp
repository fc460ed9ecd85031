#include <map>

#include "core/error.hpp"
#include "core/log.hpp"
#include "decode/capture/capture.hpp"
#include "decode/language.hpp"
#include "decode/probe.hpp"
#include "decode/signature.hpp"
#include "decode/text_file.hpp"

namespace pinakes::decode {
namespace {

/// The main files of one folder, by the names that their sidecars may start with.
class MainFiles {
 public:
  /// Where several share a stem, the lowest rank has the sidecar, and then the first name.
  void add(const std::filesystem::path& file, std::size_t index, int rank) {
    const Claim claim{rank, file.filename().string(), index};
    for (const auto& name : {file.filename(), file.stem()}) {
      auto& best = claims_.try_emplace(lower_case(name.string()), claim).first->second;
      best = std::min(best, claim);
    }
  }

  [[nodiscard]] std::optional<std::size_t> named(const std::filesystem::path& name) const {
    const auto found = claims_.find(lower_case(name.string()));
    return found != claims_.end() ? std::optional{std::get<std::size_t>(found->second)} : std::nullopt;
  }

 private:
  using Claim = std::tuple<int, std::string, std::size_t>;
  std::map<std::string, Claim> claims_;
};

/// `.zh`, `.forced` and `.简体` describe a subtitle file. `.2` and `.part2` name another film.
bool is_label(const std::string& extension) {
  return !extension.empty() && (extension.find_first_of("0123456789") == std::string::npos ||
                                language_code(extension.substr(1)) || lower_case(extension) == ".big5");
}

}  // namespace

std::vector<std::optional<std::size_t>> main_files(const std::vector<std::filesystem::path>& files) {
  MainFiles subtitled;
  MainFiles described;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto promise = promise_of(files[i]);
    if (promise == Promise::video || promise == Promise::sound) {
      subtitled.add(files[i], i, promise == Promise::video ? 0 : 1);
      described.add(files[i], i, 2);
    } else if (promise == Promise::raw || promise == Promise::picture) {
      // Editors write into a JPEG, and beside a RAW file.
      described.add(files[i], i, promise == Promise::raw ? 0 : 1);
    }
  }
  std::vector<std::optional<std::size_t>> mains(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto promise = promise_of(files[i]);
    auto name = files[i].stem();
    if (promise == Promise::xmp) mains[i] = described.named(name);
    if (promise != Promise::subtitles) continue;
    while (!(mains[i] = subtitled.named(name)) && is_label(name.extension().string())) name = name.stem();
  }
  return mains;
}

Captured with_sidecars(Captured own, const std::vector<std::filesystem::path>& sidecars) {
  std::vector accounts{std::move(own)};
  for (const auto& file : sidecars) {
    try {
      // Someone who corrects a date or a place in an editor has it written to the XMP sidecar.
      accounts.insert(promise_of(file) == Promise::xmp ? accounts.begin() : accounts.end(),
                      read_sidecar(file).captured);
    } catch (const Error& error) {
      // The reader of subtitles reports it on the record.
      log::debug(error.what());
    }
  }
  return best_of(accounts);
}

}  // namespace pinakes::decode
