#include "decode/probe.hpp"

#include <sys/stat.h>

#include <random>

#include "decode/samples.hpp"
#include "decode/text_file.hpp"
#include "support/fails.hpp"

namespace pinakes::decode {
namespace {

using namespace ::testing;
using namespace pinakes::testing;
using namespace std::string_literals;

std::string noise(unsigned seed) {
  std::mt19937 random{seed};
  std::string bytes(20'000, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random());
  return bytes;
}

class Probing : public Samples {
 protected:
  void expect_refusal(const Path& file, const std::string& words) {
    EXPECT_THAT([&] { return probe(file); }, FailsWith(Fault::bad_input, words));
  }
  std::vector<Cue> cues(const std::string& name, const std::string& text) {
    return read_sidecar(written(name, text)).cues;
  }
};

TEST_F(Probing, GoesByContentAndNotByName) {
  const auto film = read_file(ffmpeg(three_colours, "a.mp4"));

  EXPECT_EQ(probe(written("film.jpg", film))->kind, Kind::video);
  EXPECT_EQ(probe(written("film.txt", film))->media, (Media{0.2, 64, 32}));
  EXPECT_EQ(probe(written("paper.png", pdf_of({"one", "two"})))->media.pages, 2);
  EXPECT_EQ(probe(written("notes.md", "# 标题\n"))->format, Format::markdown);
  EXPECT_EQ(probe(written("code.ts", "let a = 1;\n"))->format, Format::text);
}

TEST_F(Probing, TakesNoTextForAFilm) {
  for (const auto& text : {"The free press, and what it costs.\n"s, "\033[31mred\033[0m and plain\n"s,
                           "BM is a car.\n"s, "RIFF and WAVE are chunks.\n"s, "OggS starts a page.\n"s,
                           "\xFF\xFEh\0e\0l\0l\0o\0"s, "[00:01.00]A line of a song\n"s, "1 --> 2 is a step.\n"s}) {
    EXPECT_THAT(probe(written("a.txt", text)), Optional(Field(&Probe::format, Format::text))) << text;
  }
}

TEST_F(Probing, TakesNoCoverArtForVideo) {
  ffmpeg(three_colours + "-frames 1", "cover.jpg");
  const auto song =
      probe(ffmpeg("-f lavfi -i sine=d=1 -i cover.jpg -map 0 -map 1 -c:v copy -metadata date=1999", "a.mp3"));

  EXPECT_THAT(song, Optional(FieldsAre(Kind::audio, Format::recording, Field(&Media::width, std::nullopt), Captured{},
                                       true, false)));
}

TEST_F(Probing, MeasuresARecordingThatDoesNotStateItsLength) {
  const auto streamed = ffmpeg("-f lavfi -i testsrc2=64x48:d=3 -live 1", "a.mkv");
  const auto varying = ffmpeg("-f lavfi -i 'aevalsrc=random(0)*gte(t\\,5):d=10' -q:a 2 -write_xing 0", "a.mp3");

  EXPECT_NEAR(*probe(streamed)->media.duration, 3, 0.05);
  EXPECT_NEAR(*probe(varying)->media.duration, 10, 0.1);
}

TEST_F(Probing, FollowsNoListToAnotherFile) {
  const auto film = ffmpeg(three_colours, "film.ts");
  const auto playlist = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + film.string() + "\n#EXT-X-ENDLIST\n";

  EXPECT_EQ(probe(written("list.m3u8", playlist)), std::nullopt);
  expect_refusal(written("list.mp4", playlist), "holds plain text");
  expect_refusal(written("list.avi", "ffconcat version 1.0\nfile film.ts\n"), "holds plain text");
}

TEST_F(Probing, PassesOverWhatIsNotCatalogued) {
  EXPECT_EQ(probe(written("a.docx", "PK\3\4" + noise(1))), std::nullopt);
  EXPECT_EQ(probe(written("program", "\177ELF" + noise(2))), std::nullopt);
  EXPECT_EQ(probe(written("a.html", "<!DOCTYPE html><p>Hello")), std::nullopt);
  for (unsigned seed = 0; seed < 30; ++seed) EXPECT_EQ(probe(written("a.bin", noise(seed))), std::nullopt) << seed;
}

TEST_F(Probing, NamesWhatIsWrongWithAFileAndPrintsNothing) {
  internal::CaptureStderr();
  expect_refusal(written("a.mp4", ""), "a.mp4 is empty");
  expect_refusal(folder / "gone.jpg", "cannot read gone.jpg: No such file");
  for (const std::string name : {"a.mp4", "a.mp3", "a.jpg", "a.nef", "a.pdf", "a.txt", "a.srt"}) {
    expect_refusal(written(name, noise(3)), name + " is corrupt");
  }
  expect_refusal(written("b.jpg", "\xFF\xD8\xFF" + noise(4)), "b.jpg is corrupt");
  expect_refusal(written("b.tif", "II*\0"s + noise(5)), "b.tif is corrupt");
  expect_refusal(written("b.pdf", pdf_of({"one"}).substr(0, 60)), "b.pdf is truncated");
  const auto key = "<" + std::string(64, 'A') + ">";
  expect_refusal(written("c.pdf", pdf_of({"one"}, "/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O" + key +
                                                      "/U" + key + ">>")),
                 "c.pdf is protected by a password");
  ::mkfifo((folder / "pipe").c_str(), 0600);
  expect_refusal(folder / "pipe", "not a plain file");
  std::filesystem::resize_file(written("long.txt", std::string(5000, 'a')), 200 << 20);
  expect_refusal(folder / "long.txt", "over the limit of 128 MiB");
  EXPECT_EQ(internal::GetCapturedStderr(), "");
}

TEST_F(Probing, ReadsSubtitlesAsPlainText) {
  const auto one_cue = ElementsAre(FieldsAre(TimeSpan{1.5, 3}, "Tom & Jerry {live}", _));

  EXPECT_THAT(cues("a.srt", "1\r\n00:00:01,500 --> 00:00:03,000\r\n{\\an8}<b>Tom</b> &\r\nJerry {live}\r\n"), one_cue);
  EXPECT_THAT(cues("a.vtt", "WEBVTT\n\nNOTE no\n\n00:01.500 --> 00:03.000 line:0\n<v Al>Tom &amp; Jerry {live}\n"),
              one_cue);
  EXPECT_THAT(
      cues("a.ass",
           "[Script Info]\n[Events]\nFormat: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
           "Dialogue: 0,0:00:01.50,0:00:03.00,Default,,0,0,0,,{\\pos(1,2)}Well,\\Nthen{a note}\n"
           "Dialogue: 1,0:00:01.50,0:00:03.00,Default,,0,0,0,,{\\blur2}Well,\\Nthen\n"
           "Dialogue: 0,0:00:04.00,0:00:05.00,Default,,0,0,0,,{\\p1}m 0 0 l 9 9{\\p0}\n"),
      ElementsAre(FieldsAre(TimeSpan{1.5, 3}, "Well, then", std::nullopt)));
}

TEST_F(Probing, ReadsSubtitlesInALegacyEncoding) {
  EXPECT_THAT(
      cues("a.chs.srt", "1\n00:00:01,000 --> 00:00:02,000\n\xBB\xC6\xBB\xE8\xCA\xB1\xB7\xD6\xB5\xC4\xCD\xE2\xCC\xB2\n"),
      ElementsAre(FieldsAre(_, "黄昏时分的外滩", "zh")));
}

TEST_F(Probing, LosesNoSubtitleToAStrayNulOrAnOldLineEnd) {
  const auto both = ElementsAre(Field(&Cue::text, "One"), Field(&Cue::text, "Two"));

  EXPECT_THAT(cues("a.vtt", "WEBVTT\r\r00:01.000 --> 00:02.000\rOne\r\r00:03.000 --> 00:04.000\rTwo\r"), both);
  EXPECT_THAT(cues("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nOne\0\n\n2\n00:00:03,000 --> 00:00:04,000\nTwo\n"s),
              both);
}

TEST_F(Probing, TakesTheLanguageOfSubtitlesFromTheirName) {
  const auto language = [&](const std::string& name) {
    return cues(name, "1\n00:00:01,000 --> 00:00:02,000\nHi\n").at(0).language;
  };

  EXPECT_EQ(language("a.eng.forced.srt"), "en");
  EXPECT_EQ(language("Dr.No.zh-Hant.srt"), "zh");
  EXPECT_EQ(language("Dr.No.srt"), std::nullopt);
}

TEST(Sidecars, BelongToTheFileThatTheyAreNamedAfter) {
  const std::vector<std::pair<std::string, std::string>> folder{{"a.mp3", ""},
                                                                {"a.mp4", ""},
                                                                {"a.SRT", "a.mp4"},
                                                                {"a.zh-Hans.forced.ass", "a.mp4"},
                                                                {"a.mp3.xmp", "a.mp3"},
                                                                {"a.2.mp4", ""},
                                                                {"a.2.en.vtt", "a.2.mp4"},
                                                                {"a.3.srt", ""},
                                                                {"b.JPG", ""},
                                                                {"b.NEF", ""},
                                                                {"b.xmp", "b.NEF"},
                                                                {"b.jpg.xmp", "b.JPG"},
                                                                {"b.srt", ""},
                                                                {"ab.srt", ""},
                                                                {"a.txt", ""}};
  std::vector<std::filesystem::path> files;
  files.reserve(folder.size());
  for (const auto& [name, main] : folder) files.emplace_back("/films/" + name);
  const auto mains = main_files(files);

  for (std::size_t i = 0; i < files.size(); ++i)
    EXPECT_EQ(mains[i] ? folder[*mains[i]].first : "", folder[i].second) << files[i];
}

}  // namespace
}  // namespace pinakes::decode
