#include "decode/picture.hpp"

#include "decode/probe.hpp"
#include "decode/samples.hpp"
#include "support/fails.hpp"

namespace pinakes::decode {
namespace {

using namespace ::testing;
using namespace pinakes::testing;

/// A sensor of 128 by 64 cells that saw red at its top left, green at its top right and blue below.
std::string dng(int orientation, const std::string& preview = "") {
  std::string bytes{"II*\0\x08\0\0\0", 8};
  const auto add = [&](std::uint32_t value, int size) { bytes.append(reinterpret_cast<const char*>(&value), size); };
  constexpr std::uint32_t data_start = 512;
  // The number of each TIFF tag, its type, its count and its value.
  using Tags = std::vector<std::array<std::uint32_t, 4>>;
  const Tags sensor{{254, 4, 1, 0},
                    {256, 4, 1, 128},
                    {257, 4, 1, 64},
                    {258, 3, 1, 16},
                    {259, 3, 1, 1},
                    {262, 3, 1, 32803},
                    {271, 2, 4, 0x6D6143},
                    {272, 2, 2, 'A'},
                    {273, 4, 1, data_start},
                    {274, 3, 1, static_cast<std::uint32_t>(orientation)},
                    {277, 3, 1, 1},
                    {278, 4, 1, 64},
                    {279, 4, 1, 128 * 64 * 2},
                    {33421, 3, 2, 0x00020002},
                    {33422, 1, 4, 0x02010100},
                    {50706, 1, 4, 0x0401}};
  const Tags jpeg{{254, 4, 1, 1},
                  {259, 3, 1, 6},
                  {513, 4, 1, data_start + 128 * 64 * 2},
                  {514, 4, 1, static_cast<std::uint32_t>(preview.size())}};
  for (const auto* tags : {&sensor, &jpeg}) {
    add(tags->size(), 2);
    for (const auto& [number, type, count, value] : *tags) add(number, 2), add(type, 2), add(count, 4), add(value, 4);
    add(tags == &sensor && !preview.empty() ? bytes.size() + 4 : 0, 4);
  }
  bytes.resize(data_start);
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 128; ++x) add(x % 2 + y % 2 == (y >= 32 ? 2 : x / 64) ? 40'000 : 1000, 2);
  }
  return bytes + preview;
}

using Pictures = Samples;

TEST_F(Pictures, OfEveryFormatAreKnownByTheirContent) {
  ffmpeg(three_colours + "-frames 1", "source.png");
  for (const std::string format : {"jpg", "png", "webp", "gif", "tif", "heic", "avif"}) {
    SCOPED_TRACE(format);
    run((format == "gif" ? "ffmpeg -v error -i source.png a." : "vips copy source.png a.") + format);
    const auto misnamed = written("named [as].mp4", read_file(folder / ("a." + format)));
    const auto picture = read_picture(misnamed, 32);

    EXPECT_THAT(probe(misnamed),
                Optional(FieldsAre(Kind::picture, Format::picture, Media{.width = 64, .height = 32}, _, _, _)));
    EXPECT_EQ(picture.full_size, (Size{64, 32}));
    EXPECT_EQ(picture.image.size, (Size{32, 16}));
    EXPECT_EQ(corners(picture.image), "rgbb");
    EXPECT_EQ(picture.damage, std::nullopt);
  }
}

TEST_F(Pictures, AreTurnedOnceByTheirOrientation) {
  const auto file = ffmpeg(three_colours + "-frames 1", "a.jpg");
  const std::vector<std::string> upright{"rgbb", "grbb", "bbgr", "bbrg", "rbgb", "brbg", "bgbr", "gbrb"};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    run(std::format("exiv2 -M'set Exif.Image.Orientation {}' a.jpg", orientation));
    const auto picture = read_picture(file, 1000);

    EXPECT_EQ(corners(picture.image), upright[orientation - 1]);
    EXPECT_EQ(picture.full_size, (orientation < 5 ? Size{64, 32} : Size{32, 64}));
    EXPECT_EQ(picture.image.size, picture.full_size);
    EXPECT_EQ(corners(read_picture(written("a.dng", dng(orientation)), 64).image), upright[orientation - 1]);
  }
  // HEIC states the turn both in its own box and in EXIF.
  run("vips copy a.jpg a.heic");
  EXPECT_EQ(corners(read_picture(folder / "a.heic", 64).image), upright.back());
  EXPECT_EQ(picture_size(folder / "a.heic"), (Size{32, 64}));
}

TEST_F(Pictures, FromACameraSensorAreNotTakenForTiff) {
  const auto picture = read_picture(written("a.tif", dng(6)), 1000);

  EXPECT_EQ(picture.full_size, (Size{64, 128}));
  EXPECT_EQ(corners(picture.image), "brbg");
}

TEST_F(Pictures, FromACameraSensorAreReadFromItsJpegWhereThatIsLargeEnough) {
  const auto other_colours = read_file(ffmpeg(three_colours + "-vf hflip -frames 1", "a.jpg"));
  const auto file = written("a.dng", dng(6, other_colours));

  EXPECT_EQ(corners(read_picture(file, 64).image), "bgbr");
  EXPECT_EQ(corners(read_picture(file, 128).image), "brbg");
}

TEST_F(Pictures, FromAScannerAreNotTakenForRaw) {
  for (const std::string format : {"gray", "gray16le", "rgb24", "rgb48le"}) {
    const auto file = ffmpeg(
        "-f lavfi -i color=0x505050:640x480,format=rgb24 -frames 1 -compression_algo raw -pix_fmt " + format, "a.tif");
    run("exiv2 -M'set Exif.Image.Make Nikon' -M'set Exif.Image.Model LS-5000' a.tif");

    EXPECT_THAT(centre(read_picture(file, 64).image), IsColour(80, 80, 80)) << format;
  }
}

TEST_F(Pictures, ComeOutInSrgb) {
  ffmpeg("-f lavfi -i color=0xc06040:32x32,format=rgb24 -frames 1", "a.png");
  run("vips icc_transform a.png wide.png p3 --input-profile srgb");
  run("vips icc_transform a.png print.jpg cmyk --input-profile srgb");
  run("vips colourspace a.png deep.png rgb16");
  run("vips colourspace a.png lab.tif lab");
  for (const auto* name : {"wide.png", "print.jpg", "deep.png", "lab.tif"}) {
    EXPECT_THAT(centre(read_picture(folder / name, 16).image), IsColour(0xc0, 0x60, 0x40, 6)) << name;
  }
  for (const std::string format : {"gray", "gray16be", "ya8"}) {
    const auto grey = ffmpeg("-f lavfi -i color=0x808080:32x32,format=rgb24 -frames 1 -pix_fmt " + format, "grey.png");
    EXPECT_THAT(centre(read_picture(grey, 16).image), IsColour(128, 128, 128)) << format;
  }
}

TEST_F(Pictures, WithAlphaLieOnAGroundThatShowsThem) {
  const auto ground_of = [&](const std::string& ink) {
    const auto source = "-f lavfi -i color=" + ink + ":8x8,format=rgba,pad=64:64:0:0:black@0 -frames 1";
    return centre(read_picture(ffmpeg(source, "a.png"), 64).image);
  };
  EXPECT_THAT(ground_of("black"), IsColour(255, 255, 255));
  EXPECT_THAT(ground_of("white"), IsColour(48, 48, 48));
}

TEST_F(Pictures, ThatAreCutShortSaySo) {
  const std::string source = "-f lavfi -i testsrc2=320x240 -frames 1";
  const auto jpeg = read_picture(cut_short(ffmpeg(source, "a.jpg"), 0.6), 320);
  const auto png = cut_short(ffmpeg(source, "a.png"), 0.6);

  EXPECT_EQ(jpeg.image.size, (Size{320, 240}));
  EXPECT_THAT(jpeg.damage, Optional(HasSubstr("truncated")));
  EXPECT_THAT([&] { return read_picture(png, 100); },
              FailsWith(Fault::bad_input, "short-a.png is corrupt or cut short"));
}

TEST_F(Pictures, OverThePixelLimitAreRefusedFromTheirHeader) {
  auto bytes = read_file(ffmpeg(three_colours + "-frames 1", "a.jpg"));
  bytes.replace(bytes.find("\xFF\xC0") + 5, 4, "\x75\x30\x75\x30");

  EXPECT_THAT([&] { return probe(written("huge.jpg", bytes)); },
              FailsWith(Fault::bad_input, "30000 by 30000 pixels, over the limit of 250 megapixels"));
}

TEST_F(Pictures, SurviveBeingSavedAsJpeg) {
  const auto image = read_picture(ffmpeg(three_colours + "-frames 1", "a.png"), 64).image;

  EXPECT_EQ(corners(read_picture(written("preview", to_jpeg(image)), 64).image), "rgbb");
}

}  // namespace
}  // namespace pinakes::decode
