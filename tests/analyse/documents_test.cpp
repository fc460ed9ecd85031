#include "analyse/documents.hpp"

#include "analyse/subtitles.hpp"
#include "decode/samples.hpp"
#include "support/fails.hpp"

namespace pinakes::analyse {
namespace {

using namespace ::testing;
using namespace pinakes::testing;

class Documents : public Samples, Receiver {
 protected:
  std::vector<Finding> read(const Path& file, const std::string& bookmark = "", const std::stop_token& stop = {}) {
    batches.clear();
    const Task task{.file = file,
                    .probe = decode::probe(file).value(),
                    .analysers = {Analyser::text, Analyser::subtitles},
                    .bookmark = bookmark};
    warnings = read_document(task, *this, stop);
    std::vector<Finding> all;
    for (const auto& batch : batches) all.insert(all.end(), batch.findings.begin(), batch.findings.end());
    return all;
  }

  std::vector<Batch> batches;
  std::vector<std::string> warnings;

 private:
  void keep(Batch batch) override { batches.push_back(std::move(batch)); }
  void progress(double /*share*/) override {}
};

TEST_F(Documents, PlacePassagesByCodePointsOfTheFileAsItStands) {
  const auto found = read(written("a.md", "\uFEFF# 外滩\r\n\r\n# Bund\r\n"));

  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[1], (Finding{FindingType::text, Analyser::text, {.offset = 8, .length = 6}, "# Bund"}));
}

TEST_F(Documents, GiveAPdfsPagesAndNameThoseWithoutText) {
  const auto found = read(written("a.pdf", pdf_of({"First page.", "", "", "Fourth page.", ""})));

  ASSERT_THAT(found, ElementsAre(Field(&Finding::text, "First page."), Field(&Finding::text, "Fourth page.")));
  EXPECT_EQ(found[1].at.page, 4);
  EXPECT_GE(found[1].at.offset, 11);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("no text layer on pages 2–3, 5 of 5")));
}

TEST_F(Documents, GiveChineseFromAPdfThatDoesNotEmbedItsFont) {
  auto pdf = pdf_of({R"(\315\342\314\262)"});
  const std::string latin = "/Subtype/Type1/BaseFont/Helvetica";
  pdf.replace(
      pdf.find(latin), latin.size(),
      "/Subtype/Type0/BaseFont/STSong-Light/Encoding/GBK-EUC-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0"
      "/FontDescriptor<</FontName/STSong-Light/Flags 6>>"
      "/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]");

  EXPECT_THAT(read(written("a.pdf", pdf)), ElementsAre(Field(&Finding::text, "外滩")));
}

TEST_F(Documents, CarryOnFromABookmarkWithNothingTwice) {
  std::string text;
  for (int i = 0; i < 1200; ++i) text += "# Part " + std::to_string(i) + "\n\nSome words.\n\n";
  const auto file = written("a.md", text);
  const auto whole = read(file);
  const auto first = batches.at(0);

  ASSERT_EQ(whole.size(), 1200);
  EXPECT_TRUE(read(file, first.bookmark) == std::vector(whole.begin() + std::ssize(first.findings), whole.end()));
}

TEST_F(Documents, StopWhenAsked) {
  const std::stop_source stop;
  stop.request_stop();

  EXPECT_THAT([&] { read(written("a.txt", "Words."), "", stop.get_token()); }, FailsWith(Fault::stopped, "a.txt"));
}

TEST_F(Documents, GiveSubtitlesAsSpeechWhetherAloneOrBesideAFilm) {
  const auto words = written("a.en.srt", "1\n00:00:01,000 --> 00:00:02,500\nHello\n");
  const auto readings = written("a.srt", "1\n00:00:00,000 --> 00:00:01,000\nSS 60, ISO 100, EV 0\n");
  const Finding hello{FindingType::speech, Analyser::subtitles, {.start = 1, .end = 2.5}, "Hello", std::nullopt, "en"};

  EXPECT_THAT(read(words), ElementsAre(hello));
  EXPECT_THAT(read(readings), IsEmpty());
  EXPECT_THAT(sidecar_subtitles({readings, written("a.vtt", ""), words}),
              FieldsAre(ElementsAre(hello), ElementsAre(HasSubstr("a.vtt is empty"))));
}

}  // namespace
}  // namespace pinakes::analyse
