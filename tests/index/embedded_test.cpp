#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "core/error.hpp"
#include "core/files.hpp"
#include "index/random_library.hpp"
#include "support/scratch.hpp"

namespace pinakes::index {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

class EmbeddedIndex : public ::testing::Test {
 protected:
  std::unique_ptr<Index> open() { return open_embedded(folder, library.log); }

  void settle_changes(int count, std::size_t items = 40) {
    for (int i = 0; i < count; ++i) library.change(items);
    open()->settle();
  }

  void expect_right() {
    const auto index = open();
    for (int i = 0; i < 3; ++i) library.expect_exhaustive(*index->snapshot());
  }

  /// How often a fresh process asks the log: twice, if the files are whole and up to date.
  int reads_to_open() {
    int reads = 0;
    library.log.on_read = [&] { ++reads; };
    std::ignore = open()->snapshot()->candidates(library.request());
    library.log.on_read = [] {};
    return reads;
  }

  std::vector<fs::path> segments() const {
    std::vector<fs::path> files;
    for (const auto& file : fs::directory_iterator{folder}) {
      if (file.path().extension() == ".segment") files.push_back(file.path());
    }
    return files;
  }

  static std::vector<std::string> items(const std::vector<Candidate>& candidates) {
    std::vector<std::string> ids;
    ids.reserve(candidates.size());
    for (const auto& candidate : candidates) ids.push_back(candidate.item);
    return ids;
  }

  /// Runs `work` in a process of its own, and returns its exit status.
  static int in_a_child(const std::function<int()>& work) {
    const auto child = ::fork();
    if (child == 0) ::_exit(work());
    int status = 0;
    ::waitpid(child, &status, 0);
    return status;
  }

  testing::Scratch scratch;
  fs::path folder = scratch / "index";
  RandomLibrary library{1};
};

TEST_F(EmbeddedIndex, ItAgreesWithAnExhaustiveSearchThroughAnyHistory) {
  for (const unsigned seed : {1, 2}) {
    RandomLibrary random{seed};
    random.log.forgets_replaced = seed == 1;
    const auto reader = open_embedded(scratch / std::to_string(seed), random.log);
    const auto writer = open_embedded(scratch / std::to_string(seed), random.log);
    for (int step = 0; step < 150 && !HasFailure(); ++step) {
      for (auto count = random.below(3); count > 0; --count) random.change();
      if (random.below(2) == 0) writer->settle();
      random.expect_exhaustive(*reader->snapshot());
    }
  }
}

TEST_F(EmbeddedIndex, ASnapshotStaysAsItWasWhenItsFilesAreMergedAway) {
  library.log.put("old", Listing{.name = "boat.mp4"});
  const auto index = open();
  const auto before = index->snapshot();
  library.log.put("old", std::nullopt);
  index->settle();

  EXPECT_THAT(segments(), IsEmpty());
  EXPECT_THAT(items(before->candidates({.terms = {"boat"}})), ElementsAre("old"));
  EXPECT_THAT(index->snapshot()->candidates({.terms = {"boat"}}), IsEmpty());
}

TEST_F(EmbeddedIndex, ItListsWhatPassesAFilterTheLatestFirst) {
  library.log.put("a", Listing{.date = "2023-12-31", .tags = {"Boat", "gull"}});
  library.log.put("b", Listing{.date = "2024-01-01", .tags = {"boat", "gull"}});
  library.log.put("c", Listing{.date = "2024-06-01", .tags = {"boat"}});
  const auto index = open();

  EXPECT_THAT(items(index->snapshot()->latest({.tags = {"BOAT", "gull"}}, 10)), ElementsAre("b", "a"));
  EXPECT_THAT(items(index->snapshot()->latest({}, 1)), ElementsAre("c"));
}

TEST_F(EmbeddedIndex, ItKnowsWhichVectorsItsLiveItemsHave) {
  library.log.put("a", Listing{.entries = {{.look = {1, 0}}}});
  library.log.put("b", Listing{.entries = {{.meaning = {1, 0}}}});
  const auto index = open();
  EXPECT_TRUE(index->snapshot()->holds(Space::look));
  library.log.put("a", std::nullopt);
  EXPECT_FALSE(index->snapshot()->holds(Space::look));
  EXPECT_TRUE(index->snapshot()->holds(Space::meaning));
}

TEST_F(EmbeddedIndex, ManySmallWritesLeaveFewFiles) {
  for (int i = 0; i < 150; ++i) settle_changes(1, 100'000);
  EXPECT_LE(segments().size(), 16);
  expect_right();
}

TEST_F(EmbeddedIndex, ALibraryLargerThanOneSegmentIsSplitAndItsReplacedItemsAreMasked) {
  library.log.forgets_replaced = false;
  for (const auto* id : {"a", "b", "a"}) library.log.put(id, Listing{.entries = std::vector<Entry>(17'000)});
  const auto index = open();
  index->settle();
  EXPECT_EQ(segments().size(), 2);
  EXPECT_THAT(items(index->snapshot()->latest({}, 10)), ElementsAre("a", "b"));
}

TEST_F(EmbeddedIndex, DamagedCutOrMissingFilesAreMadeAgain) {
  settle_changes(150, 200);
  for (int round = 0; round < 24 && !HasFailure(); ++round) {
    const auto file = round % 4 == 0 ? folder / "manifest" : segments().front();
    auto bytes = read_file(file);
    if (round % 3 == 0) bytes.resize(library.below(bytes.size()));
    if (round % 3 == 1) bytes[library.below(bytes.size())] ^= 0x40;
    write_file(file, bytes);
    if (round % 3 == 2) fs::remove(file);
    expect_right();
  }
  EXPECT_EQ(reads_to_open(), 2);
}

TEST_F(EmbeddedIndex, AnIndexOfAnotherLibraryOrOfALaterDatabaseIsNotUsed) {
  settle_changes(30);
  library.log.changes.resize(5);
  expect_right();

  library.log.name = "another library";
  for (auto& change : library.log.changes) change.listing.reset();
  EXPECT_THAT(open()->snapshot()->latest({}, 10), IsEmpty());
}

TEST_F(EmbeddedIndex, AFolderThatCannotBeWrittenStillServesSearches) {
  write_file(scratch / "file", "in the way");
  folder = scratch / "file" / "index";
  for (int i = 0; i < 20; ++i) library.change();
  expect_right();
  EXPECT_THROW(open()->settle(), Error);
}

TEST_F(EmbeddedIndex, AFullDiskLosesNothing) {
  settle_changes(10);
  for (int i = 0; i < 20; ++i) library.change();
  EXPECT_EQ(0, in_a_child([&] {
              std::ignore = std::signal(SIGXFSZ, SIG_IGN);
              const rlimit room{1000, 1000};
              ::setrlimit(RLIMIT_FSIZE, &room);
              try {
                open()->settle();
              } catch (const Error& error) {
                return error.fault() == Fault::passing ? 0 : 1;
              }
              return 1;
            }));
  expect_right();
}

TEST_F(EmbeddedIndex, AWriterMayBeKilledBetweenAnyTwoSteps) {
  settle_changes(20);
  for (int i = 0; i < 60; ++i) library.change();
  const auto before = scratch / "before";
  const auto after = scratch / "after";
  fs::copy(folder, before);
  open()->settle();
  fs::copy(folder, after);

  // Every mix of the two sets of files that the order of writing allows, with a half-written one among them.
  for (const auto& manifest : {before / "manifest", after / "manifest"}) {
    fs::copy(before, folder, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    fs::copy(after, folder, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
    fs::copy(manifest, folder, fs::copy_options::overwrite_existing);
    write_file(folder / "0.segment.1.part", "half");
    expect_right();
    settle_changes(0);
  }
  settle_changes(1);
  EXPECT_FALSE(fs::exists(folder / "0.segment.1.part"));

  for (int step = 1; step <= 12; ++step) {
    for (int i = 0; i < 10; ++i) library.change();
    in_a_child([&] {
      library.log.on_read = [left = step]() mutable { --left == 0 ? ::_exit(9) : void(); };
      open()->settle();
      return 0;
    });
    expect_right();
  }
}

TEST_F(EmbeddedIndex, AnItemIsFoundAtOnceWhileOthersWriteAndMerge) {
  const auto reader = open();
  const auto settle_on = [&](const std::stop_token& stop) {
    for (const auto writer = open(); !stop.stop_requested(); std::this_thread::yield()) writer->settle();
  };
  const std::jthread writers[] = {std::jthread{settle_on}, std::jthread{settle_on}};
  for (int i = 0; i < 200; ++i) {
    const auto id = std::to_string(i % 50);
    library.log.put(id, Listing{.name = "v" + std::to_string(i)});
    const auto snapshot = reader->snapshot();
    ASSERT_THAT(items(snapshot->candidates({.terms = {"v" + std::to_string(i)}})), ElementsAre(id));
    ASSERT_EQ(snapshot->latest({}, 100).size(), std::min(i + 1, 50));
  }
}

}  // namespace
}  // namespace pinakes::index
