#include <dlfcn.h>
#include <tesseract/baseapi.h>
#include <tesseract/resultiterator.h>

#include <algorithm>
#include <mutex>

#include "core/boxes.hpp"
#include "core/error.hpp"
#include "models/ocr/crops.hpp"
#include "models/ocr/families.hpp"
#include "models/ocr/legible.hpp"
#include "models/ocr/proof.hpp"
#include "models/ocr/regions.hpp"

namespace pinakes::models {
namespace {

using Engine = tesseract::TessBaseAPI;

// On photographs and frames it reads texture as short words, so only a long and sure reading is believed.
constexpr int least_confidence = 75;
constexpr int least_substance = 4;

/// The languages that were installed with the library that we are running.
std::filesystem::path languages_folder() {
  Dl_info library{};
  ::dladdr(Engine::Version(), &library);
  return std::filesystem::canonical(library.dli_fname).parent_path().parent_path() / "share" / "tessdata";
}

void show(Engine& engine, const Image& image, tesseract::PageSegMode layout) {
  engine.SetPageSegMode(layout);
  engine.SetImage(image.pixels.data(), image.size.width, image.size.height, 3, 3 * image.size.width);
  engine.SetSourceResolution(150);
}

class Tesseract final : public OcrModel {
 public:
  [[nodiscard]] std::vector<TextRegion> find(const Image& image) const override {
    const auto engine = borrow();
    show(*engine, image, tesseract::PSM_AUTO);
    std::vector<TextRegion> regions;
    const std::unique_ptr<tesseract::PageIterator> lines{engine->AnalyseLayout()};
    for (bool more = lines != nullptr; more; more = lines->Next(tesseract::RIL_TEXTLINE)) {
      int left = 0, top = 0, right = 0, bottom = 0;
      if (!PTIsTextType(lines->BlockType())) continue;
      if (!lines->BoundingBox(tesseract::RIL_TEXTLINE, &left, &top, &right, &bottom)) continue;
      const Box line{left, top, right - left, bottom - top};
      if (line.height >= 6 && line.width >= 2 * line.height) regions.push_back(corners(grown(line, line.height / 5)));
    }
    return regions;
  }

  [[nodiscard]] std::optional<TextLine> read(const Image& image, const TextRegion& region) const override {
    const auto engine = borrow();
    const auto strip = straightened(image, region, 48);
    show(*engine, strip, tesseract::PSM_SINGLE_LINE);
    const std::unique_ptr<char[]> read{engine->GetUTF8Text()};
    std::string text{read ? read.get() : ""};
    text.erase(text.find_last_not_of(" \n") + 1);
    const int confidence = engine->MeanTextConf();
    if (confidence < least_confidence || substance(text) < least_substance) return std::nullopt;
    return TextLine{text, confidence / 100.0F};
  }

 private:
  /// An engine serves one thread at a time. It comes back when the pointer goes.
  std::shared_ptr<Engine> borrow() const {
    std::unique_ptr<Engine> engine;
    if (const std::scoped_lock lock{mutex_}; !idle_.empty()) {
      engine = std::move(idle_.back());
      idle_.pop_back();
    }
    return {(engine ? std::move(engine) : start()).release(), [this](Engine* used) {
              used->Clear();
              const std::scoped_lock lock{mutex_};
              idle_.emplace_back(used);
            }};
  }

  static std::unique_ptr<Engine> start() {
    auto engine = std::make_unique<Engine>();
    engine->SetVariable("debug_file", "/dev/null");
    if (engine->Init(languages_folder().c_str(), "eng+chi_sim", tesseract::OEM_LSTM_ONLY) != 0) {
      throw Error{Fault::bad_input, "Tesseract finds no English and Chinese data in {}", languages_folder().string()};
    }
    // Otherwise it puts a space after every Chinese word.
    engine->SetVariable("preserve_interword_spaces", "1");
    return engine;
  }

  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Engine>> idle_;
};

}  // namespace

std::unique_ptr<OcrModel> load_tesseract() {
  auto model = std::make_unique<Tesseract>();
  prove_reading(*model, "tesseract", converted_folder(FolderSource{languages_folder()}) / "proved");
  return model;
}

}  // namespace pinakes::models
