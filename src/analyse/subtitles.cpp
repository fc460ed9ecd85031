#include "analyse/subtitles.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "decode/text_file.hpp"

namespace pinakes::analyse {

Finding spoken(const decode::Cue& cue) {
  return {.type = FindingType::speech,
          .by = Analyser::subtitles,
          .at = {.start = cue.at.start, .end = cue.at.end},
          .text = cue.text,
          .language = cue.language};
}

Subtitles sidecar_subtitles(const std::vector<std::filesystem::path>& sidecars) {
  Subtitles found;
  for (const auto& file : sidecars) {
    try {
      for (const auto& cue : decode::read_sidecar(file).cues) found.findings.push_back(spoken(cue));
    } catch (const Error& error) {
      found.warnings.push_back(std::format("a sidecar was left out: {}", error.what()));
    }
  }
  std::ranges::stable_sort(found.findings, {}, [](const Finding& finding) { return finding.at.start; });
  return found;
}

}  // namespace pinakes::analyse
