#include "decode/recording.hpp"

#include <cmath>
#include <random>

#include "decode/probe.hpp"
#include "decode/samples.hpp"
#include "support/fails.hpp"

namespace pinakes::decode {
namespace {

using namespace ::testing;
using namespace pinakes::testing;

struct Played {
  std::vector<Frame> frames;
  std::vector<Seconds> starts;
  std::vector<float> samples;
  std::vector<Cue> cues;
  std::optional<std::string> damage;

  [[nodiscard]] Seconds heard() const { return static_cast<double>(samples.size()) / 16'000; }
  [[nodiscard]] Seconds first_noise(Seconds after = 0) const {
    const auto loud = std::find_if(samples.begin() + std::lround(after * 16'000), samples.end(),
                                   [](float sample) { return std::abs(sample) > 0.05F; });
    return static_cast<double>(loud - samples.begin()) / 16'000;
  }
};

Played play(const std::filesystem::path& file, Seconds from = 0) {
  Recording recording{file, {from, from, from}};
  Played played;
  while (auto piece = recording.next()) {
    if (const auto* frame = std::get_if<Frame>(&*piece)) {
      EXPECT_TRUE(played.frames.empty() || played.frames.back().at().end == frame->at().start);
      played.frames.push_back(*frame);
      played.starts.push_back(frame->at().start);
    } else if (const auto* sound = std::get_if<Sound>(&*piece)) {
      EXPECT_NEAR(sound->start, from + played.heard(), 1e-4);
      played.samples.insert(played.samples.end(), sound->samples.begin(), sound->samples.end());
    } else {
      played.cues.push_back(std::get<Cue>(*piece));
    }
  }
  played.damage = recording.damage();
  return played;
}

Image first_image(const std::filesystem::path& file) {
  const auto frame = play(file).frames.at(0);
  return frame.image(frame.size());
}

std::string pictures(int seconds) { return std::format("-f lavfi -i testsrc2=96x64:r=25:d={} ", seconds); }
/// Silent until a second before its end.
std::string late_tone(int seconds, int rate = 48'000) {
  return std::format("-f lavfi -i 'aevalsrc=0.5*sin(2*PI*440*t)*gte(t\\,{}):d={}:s={}' ", seconds - 1, seconds, rate);
}

using Recordings = Samples;

TEST_F(Recordings, KeepTheTimesOfAVariableFrameRate) {
  const auto played =
      play(ffmpeg(pictures(2) + "-vf 'select=eq(n\\,0)+eq(n\\,1)+eq(n\\,10)+eq(n\\,40)' -fps_mode vfr", "a.mp4"));

  EXPECT_THAT(played.starts, Pointwise(DoubleNear(1e-6), {0.0, 0.04, 0.4, 1.6}));
  EXPECT_EQ(played.damage, std::nullopt);
}

TEST_F(Recordings, StartAtZeroWhateverTheirClockSays) {
  for (const std::string name : {"a.ts", "a.mkv", "a.mp4", "a.flv"}) {
    SCOPED_TRACE(name);
    const auto file = ffmpeg(pictures(2) + late_tone(2) + "-c:v libx264 -c:a aac -output_ts_offset 500", name);
    const auto played = play(file);

    ASSERT_EQ(played.starts.size(), 50);
    EXPECT_NEAR(played.starts[0], 0, 0.03);
    EXPECT_NEAR(played.first_noise(), played.starts[25], 0.01);
    EXPECT_NEAR(*probe(file)->media.duration, 2, 0.1);
    EXPECT_EQ(played.damage, std::nullopt);
  }
}

TEST_F(Recordings, ShowOnlyWhatAnEditListKeeps) {
  ffmpeg(pictures(3) + late_tone(3), "whole.mp4");
  const auto played = play(ffmpeg("-ss 1 -i whole.mp4 -c copy", "trimmed.mp4"));

  EXPECT_EQ(played.starts.size(), 50);
  EXPECT_EQ(played.starts.at(0), 0);
  EXPECT_NEAR(played.first_noise(), 1, 0.01);
  EXPECT_EQ(played.damage, std::nullopt);
}

TEST_F(Recordings, FillLateAndMissingSoundWithSilence) {
  const auto played =
      play(ffmpeg(pictures(6) + late_tone(3) + "-af 'asetpts=PTS+(1+2*gte(T\\,1))/TB' -c:a pcm_s16le", "a.mkv"));

  EXPECT_NEAR(played.first_noise(), 5, 0.01);
  EXPECT_NEAR(played.heard(), 6, 0.01);
}

TEST_F(Recordings, CarryOnAcrossAJoinWhereTheClockSizeAndRateChange) {
  const auto first = ffmpeg(pictures(2) + late_tone(2) + "-c:v libx264 -output_ts_offset 900", "1.ts");
  const auto second = ffmpeg(pictures(2) + late_tone(2, 32'000) + "-c:v libx264 -s 64x48 -aspect 4:3 -ac 2", "2.ts");
  const auto joined = written("joined.ts", read_file(first) + read_file(second));
  const auto played = play(joined);

  ASSERT_EQ(played.starts.size(), 100);
  EXPECT_NEAR(played.starts[50], 2, 0.1);
  EXPECT_NEAR(played.first_noise(2.5), played.starts[75], 0.1);
  EXPECT_EQ(played.frames[99].size(), (Size{64, 48}));
  EXPECT_NEAR(*probe(joined)->media.duration, 4, 0.15);
}

TEST_F(Recordings, KeepALongStillInABroadcastWhoseSoundGoesOn) {
  const auto played = play(
      ffmpeg(pictures(14) + late_tone(14) +
                 "-vf 'select=not(between(t\\,1\\,12.9))' -fps_mode vfr -c:v libx264 -bf 0 -max_interleave_delta 0",
             "a.ts"));

  EXPECT_NEAR(played.starts.back(), 13.96, 0.03);
}

TEST_F(Recordings, ResumeWithTheSameTimesPicturesAndSound) {
  std::mt19937 random{7};
  for (const std::string name : {"a.mp4", "a.mkv", "a.ts", "a.avi", "a.mpg", "a.h264"}) {
    const auto file = ffmpeg(pictures(9) + late_tone(9) + "-g 20 -bf 2", name);
    const auto whole = play(file);
    EXPECT_EQ(whole.starts.size(), 225) << name;
    EXPECT_NEAR(whole.starts.back() - whole.starts.front(), 8.96, 0.045) << name;
    EXPECT_EQ(whole.damage, std::nullopt) << name;
    for (int trial = 0; trial < 4; ++trial) {
      const auto first = random() % 190;
      const Seconds from = whole.starts.at(first);
      SCOPED_TRACE(std::format("{} from {}", name, from));
      const auto rest = play(file, from);

      ASSERT_THAT(rest.starts, ElementsAreArray(whole.starts.begin() + first, whole.starts.end()));
      EXPECT_TRUE(rest.frames[0].luma({96, 64}).pixels == whole.frames[first].luma({96, 64}).pixels);
      if (!whole.samples.empty()) {
        EXPECT_NEAR(from + rest.first_noise(), whole.first_noise(), 0.002);
      }
      EXPECT_EQ(rest.damage, std::nullopt);
    }
  }
}

TEST_F(Recordings, GiveSoundOfAnyLayoutAtItsLevelAndTime) {
  for (const auto& [options, name] :
       std::vector<std::pair<std::string, std::string>>{{"-q:a 4", "a.mp3"},
                                                        {"", "a.opus"},
                                                        {"-ar 8000", "a.wav"},
                                                        {"", "a.flac"},
                                                        {"", "a.m4a"},
                                                        {"-af 'pan=stereo|c0=c0|c1=c0'", "b.wav"},
                                                        {"-af 'pan=3c|c0=c0|c1=c0|c2=c0' -c:a pcm_s16le", "c.mka"}}) {
    SCOPED_TRACE(name);
    const auto file = ffmpeg(late_tone(4) + options, name);
    const auto played = play(file);

    EXPECT_NEAR(played.first_noise(), 3, 0.01);
    EXPECT_NEAR(played.heard(), 4, 0.03);
    EXPECT_NEAR(played.samples.at(56'009), 0.5, 0.05);
    EXPECT_EQ(played.damage, std::nullopt);
    EXPECT_NEAR(play(file, 2.5).first_noise(), 0.5, 0.01);
  }
}

TEST_F(Recordings, AreUprightAsFfmpegPlaysThem) {
  ffmpeg(three_colours + "-pix_fmt yuv420p", "stored.mp4");
  for (const std::string turn : {"90", "180", "270", "0 -display_hflip", "90 -display_hflip", "90 -display_vflip"}) {
    const auto turned = ffmpeg("-display_rotation " + turn + " -i stored.mp4 -c copy", "turned.mp4");
    const auto expected = first_image(ffmpeg("-i turned.mp4 -c:v ffv1", "played.nut"));

    EXPECT_NE(corners(expected), "rgbb") << turn;
    EXPECT_EQ(corners(first_image(turned)), corners(expected)) << turn;
    EXPECT_EQ(probe(turned)->media.width, expected.size.width) << turn;
  }
}

TEST_F(Recordings, HaveSquarePixels) {
  const auto file = ffmpeg(three_colours + "-vf setsar=3/2", "a.mp4");

  EXPECT_EQ(first_image(file).size, (Size{96, 32}));
  EXPECT_EQ(probe(file)->media.width, 96);
}

TEST_F(Recordings, ShowOneFieldOfAnInterlacedFrame) {
  const auto image = first_image(
      ffmpeg("-f lavfi -i 'color=s=64x64:d=0.1,geq=lum=if(mod(Y\\,2)\\,16\\,235):cb=128:cr=128,setfield=tff' -flags "
             "+ildct -qp 1",
             "a.mp4"));

  EXPECT_THAT(image.pixels, Each(Gt(245)));
}

TEST_F(Recordings, HaveTrueColoursWhateverTheirMatrixAndRange) {
  const std::string untagged = ",setparams=colorspace=unknown";
  for (const auto& coding :
       std::vector<std::string>{"1280:720:out_color_matrix=bt709" + untagged, "64:48:out_color_matrix=bt601" + untagged,
                                "1280:720:out_color_matrix=bt601", "64:48:out_color_matrix=bt709:out_range=pc"}) {
    const auto file = ffmpeg(
        "-f lavfi -i color=0x20c040:d=0.04,format=rgb24 -vf scale=" + coding + ",format=yuv420p -c:v ffv1", "a.mkv");

    EXPECT_THAT(centre(first_image(file)), IsColour(0x20, 0xc0, 0x40)) << coding;
  }
}

TEST_F(Recordings, BringHdrIntoTheRangeOfSrgb) {
  const auto grey = [&](const std::string& transfer, double signal) {
    const auto source = std::format(
        "-f lavfi -i color=s=64x64:d=0.04,format=yuv420p10,geq=lum={}:cb=512:cr=512,"
        "setparams=color_trc={}:color_primaries=bt2020:colorspace=bt2020nc -c:v ffv1",
        64 + 876 * signal, transfer);
    return centre(first_image(ffmpeg(source, "a.mkv")));
  };
  // ITU-R BT.2408 puts a grey card at 38% of either signal, and white at 58% of PQ and 75% of HLG.
  EXPECT_THAT(grey("smpte2084", 0.38), IsColour(109, 109, 109, 6));
  EXPECT_THAT(grey("arib-std-b67", 0.38), IsColour(109, 109, 109, 6));
  EXPECT_THAT(grey("smpte2084", 0.58), IsColour(226, 226, 226));
  EXPECT_THAT(grey("arib-std-b67", 0.75), IsColour(226, 226, 226));
  EXPECT_THAT(grey("smpte2084", 0.75), IsColour(249, 249, 249));
}

TEST_F(Recordings, GiveTheSameBrightnessAtAnySizeAndDepth) {
  for (const std::string format : {"yuv420p", "yuv422p10", "gray", "bgr0"}) {
    const auto source = "-f lavfi -i 'color=black:640x360:d=0.04,drawbox=0:0:320:360:white:fill' -c:v ffv1 -pix_fmt ";
    const auto frame = play(ffmpeg(source + format, "a.mkv")).frames.at(0);
    for (const Size size : {Size{64, 36}, Size{480, 270}}) {
      const auto luma = frame.luma(size);

      EXPECT_NEAR(luma.pixels.front(), 255, 1) << format;
      EXPECT_NEAR(luma.pixels.back(), 0, 1) << format;
    }
  }
}

TEST_F(Recordings, GiveWhatATruncatedFileHasAndSaySo) {
  for (const std::string name : {"a.mp4", "a.mkv", "a.avi"}) {
    const auto played = play(cut_short(ffmpeg(pictures(8) + late_tone(8) + "-g 10 -movflags faststart", name), 0.5));

    EXPECT_THAT(played.starts.size(), AllOf(Gt(50), Lt(150))) << name;
    EXPECT_THAT(played.damage, Optional(AllOf(HasSubstr("truncated"), HasSubstr("of its 8.")))) << name;
  }
  const auto no_index = cut_short(ffmpeg(pictures(2), "b.mp4"), 0.5);
  EXPECT_THAT([&] { return probe(no_index); }, FailsWith(Fault::bad_input, "short-b.mp4 is corrupt or cut short"));
}

TEST_F(Recordings, SurviveAnyDamageWithTheirTimesInOrder) {
  std::mt19937 random{11};
  for (const std::string name : {"a.mp4", "a.mkv", "a.ts"}) {
    const auto intact = read_file(ffmpeg(pictures(1) + late_tone(1), name));
    for (int trial = 0; trial < 15; ++trial) {
      auto bytes = intact;
      for (int i = 0; i < 30; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
      try {
        EXPECT_TRUE(std::ranges::is_sorted(play(written("damaged", bytes)).starts));
      } catch (const Error& error) {
        EXPECT_EQ(error.fault(), Fault::bad_input);
      }
    }
  }
}

TEST_F(Recordings, GiveEmbeddedSubtitlesWithTheirLanguage) {
  written("a.srt", "1\n00:00:00,500 --> 00:00:01,000\n<i>黄昏</i>\n\n2\n00:00:01,200 --> 00:00:01,900\n外滩\n");
  for (const std::string coding : {"mov_text a.mp4", "ass a.mkv", "srt b.mkv"}) {
    const auto name = coding.substr(coding.find(' ') + 1);
    const auto file =
        ffmpeg(pictures(2) + "-i a.srt -metadata:s:s language=chi -c:s " + coding.substr(0, coding.find(' ')), name);

    EXPECT_TRUE(probe(file)->has_subtitles);
    EXPECT_THAT(play(file).cues, ElementsAre(FieldsAre(TimeSpan{0.5, 1}, "黄昏", "zh"), Field(&Cue::text, "外滩")))
        << name;
    EXPECT_THAT(play(file, 0.6).cues, ElementsAre(Field(&Cue::text, "外滩")));
  }
}

TEST_F(Recordings, TakeEmbeddedTelemetryForAPositionAndNotForSpeech) {
  written("a.srt", "1\n00:00:00,000 --> 00:00:01,000\nF/2.8, SS 60, ISO 100, EV 0, GPS (121.5, 31.25, 19), D 2m\n");
  const auto file = ffmpeg(pictures(1) + "-i a.srt -c:s mov_text", "a.mp4");

  EXPECT_THAT(play(file).cues, IsEmpty());
  EXPECT_EQ(probe(file)->captured, (Captured{.lat = 31.25, .lon = 121.5}));
}

}  // namespace
}  // namespace pinakes::decode
