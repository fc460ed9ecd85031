#include "decode/capture/capture.hpp"

#include "decode/probe.hpp"
#include "decode/samples.hpp"

namespace pinakes::decode {
namespace {

using namespace ::testing;
using namespace pinakes::testing;

std::string xmp(const std::string& attributes) {
  return R"(<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">)"
         R"(<rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" )" +
         attributes + "/></rdf:RDF></x:xmpmeta>";
}

class Capture : public Samples {
 protected:
  Captured of_photo(const std::vector<std::string>& tags) {
    std::string commands;
    for (const auto& tag : tags) commands += " -M'set " + tag + "'";
    const auto file = ffmpeg(three_colours + "-frames 1", "a.jpg");
    run("exiv2 -q" + commands + " a.jpg");
    return probe(file)->captured;
  }

  Captured of_film(const std::string& tags, const std::string& name = "a.mp4") {
    return probe(ffmpeg(three_colours + tags, name))->captured;
  }

  Path flight(const std::vector<std::string>& readings) {
    std::string text;
    for (int second = 0; const auto& reading : readings) {
      text += std::format("{1}\n00:00:0{0},000 --> 00:00:0{1},000\n{2}\n\n", second, second + 1, reading);
      ++second;
    }
    return written("a.SRT", text);
  }

  Captured of_flight(const std::vector<std::string>& readings) {
    const auto found = probe(flight(readings)).value();
    EXPECT_EQ(found.format, Format::telemetry);
    return found.captured;
  }
};

TEST(CaptureTime, KeepsLocalTimeAndUtcApart) {
  EXPECT_EQ(capture_time("2024:05:01 18:20:11"), "2024-05-01T18:20:11");
  EXPECT_EQ(capture_time("2024:05:01 18:20:11   :  "), "2024-05-01T18:20:11");
  EXPECT_EQ(capture_time("2024-05-01T18:20:11.25+0800"), "2024-05-01T18:20:11+08:00");
  EXPECT_EQ(capture_time("2024-05-01T18:20-03:30"), "2024-05-01T18:20:00-03:30");
  EXPECT_EQ(capture_time("2024-05-01T18:20:11.000000Z"), "2024-05-01T18:20:11Z");
  EXPECT_EQ(capture_time("1931-05-01"), "1931-05-01");
  for (const auto* none : {"", "0000:00:00 00:00:00", "    :  :     :  :  ", "1904-01-01T00:00:00Z",
                           "1970:01:01 08:00:00", "2023:02:30 10:00:00", "1999"}) {
    EXPECT_EQ(capture_time(none), std::nullopt) << none;
  }
}

TEST_F(Capture, ComesFromExif) {
  EXPECT_EQ(of_photo({"Exif.Photo.DateTimeOriginal 2024:05:01 18:20:11", "Exif.Photo.OffsetTimeOriginal -03:00",
                      "Exif.Photo.DateTimeDigitized 2025:01:01 10:00:00", "Exif.GPSInfo.GPSLatitude 22/1 4500/100 0/0",
                      "Exif.GPSInfo.GPSLatitudeRef S", "Exif.GPSInfo.GPSLongitude 43/1 7/1 3000/100",
                      "Exif.GPSInfo.GPSLongitudeRef W"}),
            (Captured{"2024-05-01T18:20:11-03:00", -22.75, -43.125}));
}

TEST_F(Capture, KnownOnlyFromSatellitesIsInUtc) {
  EXPECT_EQ(of_photo({"Exif.GPSInfo.GPSDateStamp 2024:05:01", "Exif.GPSInfo.GPSTimeStamp 10/1 20/1 11/1"}).time,
            "2024-05-01T10:20:11Z");
}

TEST_F(Capture, IsNotMadeUpFromEmptyTagsOrAnEditorsSave) {
  for (const std::string empty : {"0/0 0/0 0/0", "0/1 0/1 0/1"}) {
    EXPECT_EQ(of_photo({"Exif.GPSInfo.GPSLatitude " + empty, "Exif.GPSInfo.GPSLongitude " + empty,
                        "Exif.Image.DateTime 2024:05:01 18:20:11", "Exif.Image.Software Editor"}),
              Captured{});
  }
  EXPECT_EQ(of_film("-metadata location=+00.0000+000.0000/"), Captured{});
}

TEST_F(Capture, ComesFromXmp) {
  EXPECT_EQ(of_photo({"Xmp.photoshop.DateCreated 2024-05-01T18:20:11+08:00", "Xmp.exif.GPSLatitude 31,15.0N",
                      "Xmp.exif.GPSLongitude 121,30,0W"}),
            (Captured{"2024-05-01T18:20:11+08:00", 31.25, -121.5}));
}

TEST_F(Capture, ComesFromAFilmsTags) {
  const std::string created = " -metadata creation_time=2024-05-01T20:20:11Z";
  const std::string keys = " -movflags use_metadata_tags -metadata com.";

  EXPECT_EQ(of_film("-metadata location=-33.5000+151.2500/" + created),
            (Captured{"2024-05-01T20:20:11Z", -33.5, 151.25}));
  EXPECT_EQ(of_film(created + keys + "apple.quicktime.creationdate=2019-02-12T15:27:12+0800" + keys +
                        "apple.quicktime.location.ISO6709=+3115-1213000+012.5/",
                    "a.mov"),
            (Captured{"2019-02-12T15:27:12+08:00", 31.25, -121.5}));
  EXPECT_EQ(of_film(created + keys + "samsung.android.utc_offset=+0800").time, "2024-05-02T04:20:11+08:00");
}

TEST_F(Capture, ComesFromEveryGenerationOfTelemetry) {
  const Captured dated{"2021-08-05T14:11:51", 31.25, 61.5};

  EXPECT_EQ(of_flight({"HOME(61.4,31.2) 2021.8.5 14:11:51\nGPS(61.5,31.25,16) Hb:1.9 Hs:1.9\nISO:100 TV:60 EV: 0"}),
            dated);
  EXPECT_EQ(of_flight({"2021.08.05 14:11:51\nGPS(31.25,61.5,0.0M) BAROMETER:0.3M"}), dated);
  EXPECT_EQ(of_flight({"<font size=\"36\">FrameCnt : 1, DiffTime : 20ms\n2021-08-05 14:11:51,381,346\n"
                       "[iso : 100] [latitude : 31.25] [longtitude : 61.5] </font>"}),
            dated);
  EXPECT_EQ(of_flight({"FrameCnt: 1\n2021-08-05 14:11:51.020\n[iso: 100] [latitude: 0.000000] [longitude: 0.000000]",
                       "FrameCnt: 2\n2021-08-05 14:11:52.020\n[iso: 100] [latitude: 31.25] [longitude: 61.5]"}),
            dated);
  EXPECT_EQ(of_flight({"F/5.6, SS 400, ISO 100, EV 0, RTK (-58.5, -34.25, 15), HOME (-58.4, -34.2, 9.5m), D 3m"}),
            (Captured{.lat = -34.25, .lon = -58.5}));
  EXPECT_EQ(of_flight({"F/2.8, SS 30, ISO 260, EV -1.7, GPS (n/a, n/a, 0), D n/a"}), Captured{});
  EXPECT_FALSE(is_telemetry("Set ISO 100, and head home: the GPS (a cheap one) says 2020-01-01."));
}

TEST_F(Capture, IsCompletedByTelemetryAndCorrectedByXmp) {
  const Captured own{.time = "2021-08-05T06:11:51Z"};
  const auto telemetry = flight({"2021.08.05 14:11:51\nGPS(61.5,31.25,16) BAROMETER:1"});
  const auto edits = written("a.xmp", xmp(R"(exif:GPSLatitude="10,30S" exif:GPSLongitude="20,15E")"));

  EXPECT_EQ(with_sidecars(own, {telemetry, folder / "gone.srt"}), (Captured{"2021-08-05T14:11:51", 31.25, 61.5}));
  EXPECT_EQ(with_sidecars(own, {telemetry, edits}), (Captured{"2021-08-05T14:11:51", -10.5, 20.25}));
  EXPECT_EQ(probe(edits)->captured, (Captured{.lat = -10.5, .lon = 20.25}));
}

}  // namespace
}  // namespace pinakes::decode
