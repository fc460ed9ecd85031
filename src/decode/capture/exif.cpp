#include <cmath>
#include <exiv2/basicio.hpp>
#include <exiv2/error.hpp>
#include <exiv2/image.hpp>
#include <format>
#include <limits>
#include <mutex>

#include "core/log.hpp"
#include "decode/capture/capture.hpp"
#include "decode/capture/scanner.hpp"

namespace pinakes::decode {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// Found by name, since making a key throws for an XMP namespace that no file has used yet.
template <class Data>
const Exiv2::Metadatum* find(const Data& data, std::string_view key) {
  for (const auto& datum : data) {
    if (datum.key() == key) return &datum;
  }
  return nullptr;
}

template <class Data>
std::string text_of(const Data& data, std::string_view key) {
  const auto* datum = find(data, key);
  return datum != nullptr ? datum->toString() : "";
}

/// Degrees, minutes and seconds. Some receivers write the parts that they do not use as 0/0.
double sexagesimal(const Exiv2::Metadatum* parts) {
  if (parts == nullptr || parts->count() == 0) return missing;
  const auto* fractions = dynamic_cast<const Exiv2::URationalValue*>(&parts->value());
  double sum = 0;
  for (std::size_t i = 0; i < std::min<std::size_t>(parts->count(), 3); ++i) {
    using Fraction = std::pair<double, double>;
    const auto [above, below] = fractions != nullptr ? Fraction{fractions->value_[i]} : Fraction{parts->toRational(i)};
    if (above != 0 || i == 0) sum += above / below / std::pow(60, i);
  }
  return sum;
}

double exif_degrees(const Exiv2::ExifData& exif, const std::string& key) {
  const double degrees = sexagesimal(find(exif, key));
  return Scanner{text_of(exif, key + "Ref")}.one_of("SWsw") != '\0' ? -std::abs(degrees) : degrees;
}

/// `31,14.38N`, `31,14,23N`, or signed degrees.
double xmp_degrees(const Exiv2::XmpData& xmp, std::string_view key) {
  const auto written = text_of(xmp, key);
  Scanner text{written};
  double degrees = text.number().value_or(missing);
  for (double part = 60; text.one_of(",") != '\0'; part *= 60) degrees += text.number().value_or(missing) / part;
  text.skip_all(" ");
  return text.one_of("SW") != '\0' ? -std::abs(degrees) : degrees;
}

/// The receiver's clock, which keeps UTC whether or not it says so.
Captured satellite_time(const Exiv2::ExifData& exif, const Exiv2::XmpData& xmp) {
  auto written = text_of(xmp, "Xmp.exif.GPSTimeStamp");
  if (const double hour = sexagesimal(find(exif, "Exif.GPSInfo.GPSTimeStamp")); hour >= 0 && hour < 24) {
    const auto second = static_cast<int>(hour * 3600 + 1e-3);
    written = std::format("{} {}:{:02}:{:02}", text_of(exif, "Exif.GPSInfo.GPSDateStamp"), second / 3600,
                          second / 60 % 60, second % 60);
  }
  return {capture_time(written + 'Z')};
}

Captured captured_in(const Exiv2::ExifData& exif, const Exiv2::XmpData& xmp, const Exiv2::IptcData& iptc) {
  const auto exif_time = [&](std::string_view key, std::string_view offset_key) {
    return Captured{capture_time(text_of(exif, key) + text_of(exif, offset_key))};
  };
  const auto xmp_time = [&](std::string_view key) { return Captured{capture_time(text_of(xmp, key))}; };
  const auto xmp_position = [&](std::string_view lat, std::string_view lon) {
    return position(xmp_degrees(xmp, lat), xmp_degrees(xmp, lon));
  };
  // Exiv2 writes +00:00 after an IPTC time that has no offset.
  auto iptc_clock = text_of(iptc, "Iptc.Application2.TimeCreated");
  if (iptc_clock.ends_with("+00:00")) iptc_clock.resize(iptc_clock.size() - 6);

  auto captured = best_of({
      position(exif_degrees(exif, "Exif.GPSInfo.GPSLatitude"), exif_degrees(exif, "Exif.GPSInfo.GPSLongitude")),
      xmp_position("Xmp.exif.GPSLatitude", "Xmp.exif.GPSLongitude"),
      xmp_position("Xmp.drone-dji.GpsLatitude", "Xmp.drone-dji.GpsLongitude"),
      xmp_position("Xmp.drone-dji.GpsLatitude", "Xmp.drone-dji.GpsLongtitude"),
      exif_time("Exif.Photo.DateTimeOriginal", "Exif.Photo.OffsetTimeOriginal"),
      exif_time("Exif.Image.DateTimeOriginal", "Exif.Photo.OffsetTimeOriginal"),
      xmp_time("Xmp.exif.DateTimeOriginal"),
      xmp_time("Xmp.photoshop.DateCreated"),
      {capture_time(text_of(iptc, "Iptc.Application2.DateCreated") + ' ' + iptc_clock)},
      exif_time("Exif.Photo.DateTimeDigitized", "Exif.Photo.OffsetTimeDigitized"),
      xmp_time("Xmp.exif.DateTimeDigitized"),
      xmp_time("Xmp.xmp.CreateDate"),
      satellite_time(exif, xmp),
  });
  // This is when the file was last saved. Some phones write no other time, and no editor is named in their files.
  if (!captured.time && find(exif, "Exif.Image.Make") != nullptr && find(exif, "Exif.Image.Software") == nullptr) {
    captured.time = exif_time("Exif.Image.DateTime", "Exif.Photo.OffsetTime").time;
  }
  return captured;
}

template <class Read>
Captured with_exiv2(Read read) {
  // Its XMP parser keeps one table of namespaces for all threads.
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
  try {
    return read();
  } catch (const std::exception& error) {
    log::debug(error.what());
    return {};
  }
}

}  // namespace

Captured captured_in_picture(const std::filesystem::path& file) {
  return with_exiv2([&] {
    // Given a name and not a file, Exiv2 would fetch one that looks like a web address.
    const auto image = Exiv2::ImageFactory::open(std::make_unique<Exiv2::FileIo>(file.string()));
    if (!image) return Captured{};
    image->readMetadata();
    return captured_in(image->exifData(), image->xmpData(), image->iptcData());
  });
}

Captured captured_in_xmp(const std::string& packet) {
  if (packet.empty()) return {};
  return with_exiv2([&] {
    Exiv2::XmpData xmp;
    Exiv2::XmpParser::decode(xmp, packet);
    return captured_in({}, xmp, {});
  });
}

}  // namespace pinakes::decode
