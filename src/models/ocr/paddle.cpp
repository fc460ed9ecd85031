#include <mutex>
#include <set>

#include "core/error.hpp"
#include "models/ocr/families.hpp"
#include "models/ocr/finder.hpp"
#include "models/ocr/proof.hpp"
#include "models/ocr/reader.hpp"

namespace pinakes::models {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view makers_network = "inference.onnx";

/// The finder ("det") or the reader ("rec"): alone under the makers' name, or named for its part in a folder of both.
fs::path network(const Source& source, std::string_view part) {
  if (auto file = source.find(makers_network)) return *std::move(file);
  std::set<fs::path> files;
  if (const fs::path folder{source.name()}; folder.is_absolute()) {
    for (const auto& entry : fs::recursive_directory_iterator{folder}) {
      const auto name = entry.path().lexically_relative(folder).string();
      if (name.ends_with(".onnx") && name.contains(part)) files.insert(entry.path());
    }
  }
  if (files.size() != 1) {
    throw Error{Fault::bad_input, "the OCR model {} must have one .onnx file with \"{}\" in its name, and has {}",
                source.name(), part, files.size()};
  }
  return *files.begin();
}

std::optional<fs::path> settings_of(const Source& source, const fs::path& network) {
  if (source.find(makers_network)) return source.find("inference.yml");
  const auto beside = fs::path{network}.replace_extension(".yml");
  return fs::exists(beside) ? std::optional{beside} : std::nullopt;
}

class PaddleOcr final : public OcrModel {
 public:
  PaddleOcr(const Source& finder, const Source& reader)
      : finder_{network(finder, "det")},
        reader_file_{network(reader, "rec")},
        reader_settings_{settings_of(reader, reader_file_)} {}

  [[nodiscard]] std::vector<TextRegion> find(const Image& image) const override { return finder_.find(image); }
  [[nodiscard]] std::vector<TextRegion> glance(const Image& image) const override { return finder_.glance(image); }

  [[nodiscard]] std::optional<TextLine> read(const Image& image, const TextRegion& region) const override {
    return reader().read(image, region);
  }

 private:
  // Loaded late, since many pictures have nothing to read.
  const LineReader& reader() const {
    const std::scoped_lock lock{loading_};
    if (!reader_) reader_.emplace(reader_file_, reader_settings_);
    return *reader_;
  }

  LineFinder finder_;
  fs::path reader_file_;
  std::optional<fs::path> reader_settings_;
  mutable std::mutex loading_;
  mutable std::optional<LineReader> reader_;
};

}  // namespace

std::unique_ptr<OcrModel> load_paddle_ocr(const Source& finder, const Source& reader) {
  auto model = std::make_unique<PaddleOcr>(finder, reader);
  prove_reading(*model, reader.name(), converted_folder(reader) / ("proved-with-" + finder.identity()));
  return model;
}

}  // namespace pinakes::models
