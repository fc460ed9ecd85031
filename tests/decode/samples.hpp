#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <format>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/image.hpp"
#include "support/scratch.hpp"

namespace pinakes::testing {

/// A test that makes its own files.
class Samples : public ::testing::Test {
 protected:
  using Path = std::filesystem::path;

  /// Runs one of the environment's programs in the test's folder.
  void run(const std::string& command) const {
    const auto line = "cd '" + folder.path().string() + "' && '" PINAKES_BUILD "/env/bin/'" + command;
    if (std::system(line.c_str()) != 0) throw std::runtime_error{line};  // NOLINT(bugprone-command-processor)
  }

  Path ffmpeg(const std::string& arguments, const std::string& name) const {
    run("ffmpeg -nostdin -v error -y " + arguments + " " + name);
    return folder / name;
  }

  Path written(const std::string& name, const std::string& bytes) const {
    std::ofstream{folder / name, std::ios::binary} << bytes;
    return folder / name;
  }

  Path cut_short(const Path& file, double share) const {
    const auto bytes = read_file(file);
    return written("short-" + file.filename().string(),
                   bytes.substr(0, static_cast<std::size_t>(bytes.size() * share)));
  }

  Scratch folder;
};

/// FFmpeg's input for 64 by 32 pixels: red at the top left, lime at the top right, and blue below.
inline const std::string three_colours =
    "-f lavfi -i 'color=blue:64x32:d=0.2,format=rgb24,drawbox=0:0:32:16:red:fill,drawbox=32:0:32:16:lime:fill' ";

/// The strongest channel at each corner, in reading order, as "rgbb".
inline std::string corners(const Image& image) {
  std::string found;
  for (const int y : {image.size.height / 4, image.size.height * 3 / 4}) {
    for (const int x : {image.size.width / 4, image.size.width * 3 / 4}) {
      const auto* pixel = &image.pixels[3UL * (y * image.size.width + x)];
      found += "rgb"[std::max_element(pixel, pixel + 3) - pixel];
    }
  }
  return found;
}

inline std::vector<double> centre(const Image& image) {
  const auto pixel = image.pixels.begin() + 3L * (image.size.height / 2 * image.size.width + image.size.width / 2);
  return {pixel, pixel + 3};
}

inline auto IsColour(double red, double green, double blue, double tolerance = 4) {
  return ::testing::Pointwise(::testing::DoubleNear(tolerance), std::vector{red, green, blue});
}

/// A PDF with one line of text on each page.
inline std::string pdf_of(const std::vector<std::string>& pages, const std::string& more_trailer = "") {
  std::string kids;
  std::string objects;
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const auto page = std::to_string(10 + 2 * i);
    const auto content = std::to_string(11 + 2 * i);
    const auto drawing = "BT /F 12 Tf 72 700 Td (" + pages[i] + ") Tj ET";
    kids += page + " 0 R ";
    objects += std::format(
        "{0} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {1} 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n"
        "{1} 0 obj <</Length {2}>> stream\n{3}\nendstream endobj\n",
        page, content, drawing.size(), drawing);
  }
  return "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[" + kids + "]/Count " +
         std::to_string(pages.size()) + ">> endobj\n" + objects + "trailer <</Root 1 0 R" + more_trailer +
         ">>\n%%EOF\n";
}

}  // namespace pinakes::testing
