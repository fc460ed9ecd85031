#include <gmock/gmock.h>

#include <algorithm>

#include "core/files.hpp"
#include "core/settings.hpp"
#include "models/ocr/alphabet.hpp"
#include "models/ocr/families.hpp"
#include "models/ocr/regions.hpp"
#include "models/runtime/session.hpp"
#include "support/fails.hpp"
#include "support/scratch.hpp"
#include "support/variable.hpp"

namespace pinakes::models {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using testing::FailsWith;
using ::testing::IsEmpty;

std::string written(std::string_view words, int size, int x, int y) {
  return std::format("drawtext=fontfile=" PINAKES_BUILD "/env/fonts/DejaVuSans.ttf:text={}:fontsize={}:x={}:y={}",
                     words, size, x, y);
}

std::vector<std::string> lines_in(const OcrModel& model, const Image& image) {
  std::vector<std::string> lines;
  for (const auto& region : model.find(image)) {
    if (const auto line = model.read(image, region)) lines.push_back(line->text);
  }
  return lines;
}

class Ocr : public ::testing::Test {
 protected:
  static fs::path wheel() { return setting("PINAKES_TEST_OCR").value(); }

  static const OcrModel& paddle() {
    static const auto model = load_paddle_ocr(FolderSource{wheel()}, FolderSource{wheel()});
    return *model;
  }

  Image drawn(Size size, const std::string& input) const {
    const auto file = scratch / "picture";
    const auto command = std::format(PINAKES_BUILD
                                     "/env/bin/ffmpeg -v error -y {} -s {}x{} -frames:v 1 "
                                     "-pix_fmt rgb24 -f rawvideo {}",
                                     input, size.width, size.height, file.string());
    EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    const auto bytes = read_file(file);
    return {size, {bytes.begin(), bytes.end()}};
  }

  Image page(Size size, const std::string& filters) const {
    return drawn(size, std::format("-f lavfi -i 'color=white:{}x{},{}'", size.width, size.height, filters));
  }

  Image photo(std::string_view name) const {
    return drawn({600, 400}, std::format("-i {}/{}", setting("PINAKES_TEST_PHOTOS").value(), name));
  }

  /// The two repositories as the makers publish them.
  std::unique_ptr<OcrModel> load_as_published(const Alphabet& alphabet) const {
    std::string settings = "Global:\n  model_name: PP-OCRv6_small_rec\nPostProcess:\n  character_dict:\n";
    for (const auto& each : alphabet) settings += std::format("  - '{}'\n", each == "'" ? "''" : each);
    write_file(scratch / "rec/inference.yml", settings + "  name: CTCLabelDecode\n");
    write_file(scratch / "det/inference.yml", "PostProcess:\n  name: DBPostProcess\n");
    fs::create_symlink(wheel() / "PP-OCRv6_det_small.onnx", scratch / "det/inference.onnx");
    fs::create_symlink(wheel() / "PP-OCRv6_rec_small.onnx", scratch / "rec/inference.onnx");
    return load_paddle_ocr(FolderSource{scratch / "det"}, FolderSource{scratch / "rec"});
  }

  static Alphabet true_alphabet() {
    return alphabet_from_lines(Session::from_file(wheel() / "PP-OCRv6_rec_small.onnx").metadata("character").value());
  }

  testing::Scratch scratch;
  testing::Variable cache{"XDG_CACHE_HOME", (scratch / "cache").string()};
};

TEST_F(Ocr, LargeAndSmallLinesOfABigPageComeInReadingOrderWithTheirPlaces) {
  const auto image = page({2000, 1400}, written("small print at the foot", 20, 1300, 1300) + "," +
                                            written("Harbour", 200, 100, 100) + "," + written("Pier 42", 60, 100, 600));
  EXPECT_THAT(lines_in(paddle(), image), ElementsAre("Harbour", "Pier 42", "small print at the foot"));
  const Box box = bounds(paddle().find(image).at(1), image.size);
  EXPECT_NEAR(box.x + box.width / 2.0, 205, 15);
  EXPECT_NEAR(box.y + box.height / 2.0, 623, 10);
}

TEST_F(Ocr, ALineIsReadAtAnyTurn) {
  for (const int degrees : {20, -30, 90, 180, 270}) {
    const auto turn = std::format(",rotate={}*PI/180:fillcolor=white", degrees);
    EXPECT_THAT(lines_in(paddle(), page({400, 400}, written("Ferry terminal", 36, 70, 180) + turn)),
                ElementsAre("Ferry terminal"))
        << degrees;
  }
}

TEST_F(Ocr, PhotosWithNoTextGiveNone) {
  const auto tesseract = load_tesseract();
  for (const auto* name : {"chelsea.png", "coffee.png", "gravel.png", "brick.png"}) {
    EXPECT_THAT(lines_in(paddle(), photo(name)), IsEmpty()) << name;
    EXPECT_THAT(lines_in(*tesseract, photo(name)), IsEmpty()) << name;
  }
}

TEST_F(Ocr, PicturesOfAnyShapeAreTaken) {
  for (const Size size : {Size{1, 1}, Size{30, 1}, Size{3, 100}}) {
    const Image image{size, std::vector<std::uint8_t>(3UL * size.width * size.height, 128)};
    EXPECT_THAT(lines_in(paddle(), image), IsEmpty());
    EXPECT_FALSE(paddle().read(image, corners({0, 0, size.width, size.height})));
  }
}

TEST_F(Ocr, TesseractReadsAScan) {
  const auto image = page({900, 300}, written("The ferry leaves the harbour at dusk", 32, 40, 60) + "," +
                                          written("and returns before the morning tide", 32, 40, 110));
  EXPECT_THAT(lines_in(*load_tesseract(), image),
              ElementsAre("The ferry leaves the harbour at dusk", "and returns before the morning tide"));
}

TEST_F(Ocr, TheMakersLayoutReadsTheSame) {
  EXPECT_THAT(lines_in(*load_as_published(true_alphabet()), page({400, 100}, written("Pier 42", 40, 50, 30))),
              ElementsAre("Pier 42"));
}

TEST_F(Ocr, AModelThatMisreadsTheExampleIsRefused) {
  auto alphabet = true_alphabet();
  std::ranges::rotate(alphabet, alphabet.begin() + 1);
  EXPECT_THAT([&] { load_as_published(alphabet); }, FailsWith(Fault::bad_input, "so it is not used"));
}

TEST_F(Ocr, AListOfCharactersOfAnotherModelIsRefused) {
  EXPECT_THAT([&] { load_as_published({"a", "b"}); }, FailsWith(Fault::bad_input, "its list has 2"));
}

TEST_F(Ocr, AFolderWithNoNetworksIsRefused) {
  const FolderSource empty{scratch.path()};
  EXPECT_THAT([&] { (void)load_paddle_ocr(empty, empty); }, FailsWith(Fault::bad_input, "\"det\" in its name"));
}

}  // namespace
}  // namespace pinakes::models
