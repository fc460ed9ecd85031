#include "analyse/analyse.hpp"

#include "analyse/documents.hpp"
#include "analyse/picture.hpp"
#include "analyse/recording.hpp"

namespace pinakes::analyse {

std::set<Analyser> analysers_for(const decode::Probe& probe, const std::vector<std::filesystem::path>& sidecars) {
  using enum decode::Format;
  if (probe.format == telemetry) return {};
  if (probe.format == subtitles) return {Analyser::subtitles};
  if (probe.format != picture && probe.format != recording) return {Analyser::text};

  std::set<Analyser> analysers;
  if (probe.kind != Kind::audio)
    analysers = {Analyser::shots, Analyser::scenes, Analyser::objects, Analyser::screen_text};
  if (probe.has_sound) analysers.insert(Analyser::speech);
  if (probe.format == recording && (probe.has_subtitles || !sidecars.empty())) analysers.insert(Analyser::subtitles);
  return analysers;
}

Outcome analyse(const Task& task, models::Inference& inference, Pool& pool, Receiver& receiver,
                const std::stop_token& stop) {
  if (task.analysers.empty()) return {};
  switch (task.probe.format) {
    case decode::Format::picture:
      return analyse_picture(task, inference, pool, receiver, stop);
    case decode::Format::recording:
      return analyse_recording(task, inference, pool, receiver, stop);
    default:
      return {.warnings = read_document(task, receiver, stop)};
  }
}

}  // namespace pinakes::analyse
