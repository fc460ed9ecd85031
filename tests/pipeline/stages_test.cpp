#include "catalogue/contents.hpp"
#include "catalogue/results.hpp"
#include "decode/picture.hpp"
#include "fake_models.hpp"
#include "pipeline/changes.hpp"
#include "pipeline/choices.hpp"
#include "pipeline/plan.hpp"
#include "pipeline/worker.hpp"
#include "small_library.hpp"

namespace pinakes::pipeline {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Pair;

std::string grey_picture(int side) {
  return decode::to_jpeg({{side, side}, std::vector<std::uint8_t>(3UL * side * side, 90)});
}

class Stages : public SmallLibrary {
 protected:
  /// Until no job is left. The worker's clock is ahead, so that no back-off is waited for.
  void work() {
    std::stop_source stop;
    const auto check = [&] { std::ignore = is_idle() && stop.request_stop(); };
    const auto clock = [] { return std::chrono::system_clock::now() + 5s; };
    check();
    Worker{storage, models, pool, {.name = "test", .on_finished = check, .clock = clock}}.run(stop.get_token());
  }

  void retry_all() {
    database.write([](store::Sql& sql) { std::ignore = retry(sql, {}); });
    work();
  }

  void use(models::Role role) {
    database.write([&](store::Sql& sql) { use_model(sql, role, {"another"}, {}); });
  }

  /// As the index would have it.
  std::optional<index::Listing> listing(const std::string& id) {
    for (const auto& change : ChangeLog{database}.after(0, 100)) {
      if (change.item == id) return change.listing;
    }
    return std::nullopt;
  }

  void make(const std::string& name, const std::string& source) {
    const auto command =
        PINAKES_BUILD "/env/bin/ffmpeg -v error -f lavfi -i '" + source + "' " + (scratch / name).string();
    ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
  }

  /// A recording that is taken to have said this in Mandarin.
  void add_speech(const std::string& name, const std::string& words) {
    make(name, "anullsrc=d=1");
    add(name);
    work();
    database.write([&](store::Sql& sql) {
      const Finding said{FindingType::speech, Analyser::speech, {.start = 0, .end = 1}, words, 1, "zh"};
      catalogue::add_findings(sql, *catalogue::item_at(sql, scratch / name)->content, {&said, 1});
    });
  }

  const std::string photo = grey_picture(64);
  FakeModels models;
  Pool pool{2};
};

TEST_F(Stages, APictureGoesThroughAllFour) {
  add_new("a.jpg", photo);
  EXPECT_EQ(record("a.jpg").state, State::queued);
  work();
  const auto made = record("a.jpg");
  EXPECT_EQ(made.state, State::done);
  EXPECT_THAT(texts("a.jpg"), ElementsAre("harbour", "boat"));
  EXPECT_TRUE(read_file(made.previews.value().at(0).path).starts_with("\xFF\xD8"));
  EXPECT_THAT(listing(made.id).value().tags, Contains("boat"));
  EXPECT_THAT(listing(made.id)->entries.at(0).look, ElementsAre(0, 1, 0));
}

TEST_F(Stages, UnchangedMovedAndIdenticalFilesAreAnalysedOnce) {
  add_new("a.jpg", photo);
  add_new("twin.jpg", photo);
  work();
  const auto id = record("a.jpg").id;
  EXPECT_FALSE(add("a.jpg"));

  fs::rename(scratch / "a.jpg", scratch / "moved.jpg");
  add("moved.jpg");
  work();
  EXPECT_EQ(record("moved.jpg").id, id);
  EXPECT_EQ(listing(id).value().name, "moved.jpg");
  EXPECT_EQ(record("twin.jpg").findings, record("moved.jpg").findings);
  EXPECT_EQ(models.detections, 1);
}

TEST_F(Stages, AFileSavedAgainKeepsItsIdAndLeavesItsTwinAlone) {
  add_new("a.txt", "First draft.");
  add_new("twin.txt", "First draft.");
  work();
  const auto id = record("a.txt").id;
  const auto date = fs::last_write_time(scratch / "a.txt");
  write_file(scratch / "a.txt", "Final draft.");
  fs::last_write_time(scratch / "a.txt", date);
  add("a.txt");
  work();
  EXPECT_EQ(record("a.txt").id, id);
  EXPECT_THAT(texts("a.txt"), ElementsAre("Final draft."));
  EXPECT_THAT(texts("twin.txt"), ElementsAre("First draft."));
}

TEST_F(Stages, APassingFaultIsTriedAgainForThatAnalyserAlone) {
  models.on_detect = [&] {
    if (models.detections < 3) throw Error{Fault::passing, "busy"};
  };
  add_new("a.jpg", photo);
  work();
  EXPECT_THAT(texts("a.jpg"), ElementsAre("harbour", "boat"));
  EXPECT_EQ(record("a.jpg").missing, std::nullopt);
  EXPECT_EQ(models.sights, 1);
}

TEST_F(Stages, AfterThreeTriesTheRecordIsMadeWithoutTheAnalyserAndRetryFillsItIn) {
  models.on_detect = [] { throw Error{Fault::passing, "busy"}; };
  add_new("a.jpg", photo);
  work();
  EXPECT_EQ(models.detections, 3);
  EXPECT_EQ(record("a.jpg").state, State::done);
  EXPECT_THAT(record("a.jpg").missing.value(), ElementsAre(Pair("objects", "busy")));

  models.on_detect = [] {};
  retry_all();
  EXPECT_THAT(texts("a.jpg"), ElementsAre("harbour", "boat"));
  EXPECT_EQ(record("a.jpg").missing, std::nullopt);
  EXPECT_EQ(record("a.jpg").previews.value().size(), 1);
  EXPECT_EQ(models.sights, 1);
}

TEST_F(Stages, WithoutATextModelANoteIsListedByItsWordsAndGetsItsMeaningLater) {
  models.on_embed = [](auto) { throw Error{Fault::refused, "no model"}; };
  add_new("a.txt", "Boats at dusk.");
  work();
  const auto id = record("a.txt").id;
  EXPECT_THAT(record("a.txt").missing.value(), ElementsAre(Pair("meaning", "no model")));
  EXPECT_EQ(listing(id).value().entries.at(0).evidence.at(0).text, "Boats at dusk.");

  models.on_embed = [](auto) {};
  retry_all();
  EXPECT_THAT(listing(id).value().entries.at(0).meaning, Not(IsEmpty()));
}

TEST_F(Stages, ABadFileFailsAloneAndIsDoneOnceItIsMended) {
  add_new("bad.txt", "");
  add_new("good.txt", "Fine.");
  work();
  EXPECT_THAT(record("bad.txt").error.value(), HasSubstr("empty"));
  EXPECT_EQ(record("good.txt").state, State::done);

  add_new("bad.txt", "Mended.");
  work();
  EXPECT_EQ(record("bad.txt").error, std::nullopt);
  EXPECT_THAT(texts("bad.txt"), ElementsAre("Mended."));
}

TEST_F(Stages, ANewModelsVectorsNeverMeetTheOldOnesAndNothingElseIsRedone) {
  add_new("a.jpg", photo);
  work();
  const auto id = record("a.jpg").id;
  const auto indexed = database.ask(last_change);

  use(models::Role::picture);
  const auto meanwhile = ChangeLog{database}.after(indexed, 9).at(0).listing.value().entries.at(0);
  EXPECT_THAT(meanwhile.look, ElementsAre());
  EXPECT_THAT(meanwhile.meaning, Not(IsEmpty()));
  work();
  EXPECT_THAT(listing(id)->entries.at(0).look, ElementsAre(0, 1, 0));

  use(models::Role::text);
  EXPECT_THAT(listing(id)->entries.at(0).meaning, ElementsAre());
  work();
  EXPECT_THAT(listing(id)->entries.at(0).meaning, Not(IsEmpty()));
  EXPECT_THAT(texts("a.jpg"), ElementsAre("harbour", "boat"));
  EXPECT_EQ(models.sights, 2);
  EXPECT_EQ(models.detections, 1);
}

TEST_F(Stages, AnOfflineFileKeepsItsFindingsUntilItIsBackToBeRedone) {
  add_new("a.jpg", photo);
  work();
  fs::remove(scratch / "a.jpg");
  use(models::Role::objects);
  work();
  EXPECT_EQ(record("a.jpg").offline, true);
  EXPECT_THAT(texts("a.jpg"), Contains("boat"));

  add_new("a.jpg", photo);
  work();
  EXPECT_EQ(record("a.jpg").state, State::done);
  EXPECT_THAT(texts("a.jpg"), ElementsAre("harbour", "boat"));
  EXPECT_EQ(models.detections, 2);
}

TEST_F(Stages, AFileRewrittenWhileItIsAnalysedEndsUpAsItNowIs) {
  models.on_detect = [&] {
    if (models.detections == 1) write_file(scratch / "a.jpg", grey_picture(80));
  };
  add_new("a.jpg", photo);
  work();
  EXPECT_EQ(record("a.jpg").media.value().width, 80);
  EXPECT_THAT(texts("a.jpg"), ElementsAre("harbour", "boat"));
}

TEST_F(Stages, ASidecarChangesOnlyTheSubtitlesAndOnlyOfItsOwnFile) {
  make("film.mp4", "smptebars=s=96x64:r=4:d=40,hue=h=97*floor(t/5)");
  fs::copy(scratch / "film.mp4", scratch / "twin.mp4");
  add("film.mp4");
  add("twin.mp4");
  work();
  const int detections = models.detections;
  const auto before = record("film.mp4");

  for (const std::string line : {"Ahoy.", "Land ho."}) {
    write_file(scratch / "film.srt", "1\n00:00:01,000 --> 00:00:02,000\n" + line + "\n");
    add("film.mp4", {scratch / "film.srt"});
    work();
    EXPECT_THAT(texts("film.mp4"), Contains(line));
    EXPECT_EQ(record("film.mp4").findings->size(), before.findings->size() + 1);
  }
  EXPECT_EQ(record("twin.mp4").findings, before.findings);
  EXPECT_EQ(record("film.mp4").previews->size(), before.previews->size());
  EXPECT_EQ(models.detections, detections);
}

TEST_F(Stages, ATwinWithAStatedLanguageIsHeardAfresh) {
  add_speech("a.wav", "黄昏");
  for (const char* name : {"same.wav", "english.wav"}) fs::copy(scratch / "a.wav", scratch / name);
  add("same.wav");
  database.write([&](store::Sql& sql) { take_in(sql, {scratch / "english.wav"}, {.language = "en"}); });
  work();
  EXPECT_THAT(texts("same.wav"), ElementsAre("黄昏"));
  EXPECT_THAT(texts("english.wav"), IsEmpty());
}

TEST_F(Stages, ChangingTheScriptRewritesWhatWasSaidAndNotWhatWasWritten) {
  add_new("a.txt", "天际线");
  add_speech("a.wav", "天际线");
  database.write([](store::Sql& sql) { use_script(sql, Script::traditional, {}); });
  work();
  EXPECT_THAT(texts("a.wav"), ElementsAre("天際線"));
  EXPECT_EQ(listing(record("a.wav").id).value().entries.at(0).evidence.at(0).text, "天際線");
  EXPECT_THAT(texts("a.txt"), ElementsAre("天际线"));
}

TEST_F(Stages, AnItemRemovedDuringItsAnalysisLeavesNoPreview) {
  add_new("a.jpg", photo);
  models.on_detect = [&] {
    database.write([&](store::Sql& sql) { remove_item(sql, *catalogue::item_at(sql, scratch / "a.jpg")); });
    catalogue::sweep(database, *storage.blobs);
  };
  work();

  EXPECT_EQ(models.detections, 1);
  for (const auto& entry : fs::recursive_directory_iterator{storage.folder})
    EXPECT_NE(entry.path().extension(), ".jpg");
}

TEST_F(Stages, RemovingTheLastItemFreesItsContentAndPreviews) {
  add_new("a.jpg", photo);
  add_new("twin.jpg", photo);
  work();
  const auto made = record("a.jpg");
  const auto remove = [&](const char* name) {
    database.write([&](store::Sql& sql) { remove_item(sql, *catalogue::item_at(sql, scratch / name)); });
    catalogue::sweep(database, *storage.blobs);
  };
  remove("a.jpg");
  EXPECT_FALSE(listing(made.id));
  EXPECT_TRUE(fs::exists(made.previews->at(0).path));
  remove("twin.jpg");
  EXPECT_FALSE(fs::exists(made.previews->at(0).path));
  database.read([](store::Sql& sql) {
    for (const std::string table : {"contents", "findings", "views", "entries", "leftovers"}) {
      EXPECT_FALSE(sql.first("SELECT 1 FROM " + table)) << table;
    }
  });
}

}  // namespace
}  // namespace pinakes::pipeline
