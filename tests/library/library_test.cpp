#include "library/library.hpp"

#include <boost/mp11/algorithm.hpp>

#include "core/files.hpp"
#include "library/downloads.hpp"
#include "library/time_left.hpp"
#include "library/typed.hpp"
#include "library/walk.hpp"
#include "support/fails.hpp"
#include "support/scratch.hpp"

namespace pinakes::library {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using testing::FailsWith;
using ::testing::HasSubstr;

class Folders : public ::testing::Test, protected Observer {
 protected:
  void make(std::initializer_list<const char*> names) {
    for (const char* name : names) write_file(root / name, "x");
  }

  /// Each file that is found, followed by its sidecars.
  std::vector<std::string> found(std::vector<std::string> paths, const std::vector<std::string>& exclude = {}) {
    for (auto& path : paths) path = root / path;
    std::vector<std::string> lines;
    for (const auto& file : walk(paths, exclude, root / "library", *this).files) {
      auto& line = lines.emplace_back(file.path.lexically_relative(root));
      for (const auto& sidecar : file.sidecars) line += " " + sidecar.filename().string();
    }
    return lines;
  }

  void progress(const Progress&) override {}
  void note(const std::string&) override {}
  void problem(const std::string& message) override { problems.push_back(message); }

  testing::Scratch scratch;
  fs::path root = fs::canonical(scratch.path());
  std::vector<std::string> problems;
};

TEST_F(Folders, HiddenFilesLitterAndTheLibraryAreLeftOutUnlessNamed) {
  make({"a.txt", ".b.txt", ".git/c", "x/node_modules/d.md", "x/@eaDir/e.jpg", "x/thumbs.db", "library/f.jpg"});
  EXPECT_THAT(found({""}), ElementsAre("a.txt"));
  EXPECT_THAT(found({".b.txt", "x/node_modules"}), ElementsAre("x/node_modules/d.md", ".b.txt"));
}

TEST_F(Folders, LinksAreFollowedOnceAndNeverUpwards) {
  make({"in/sub/a.txt", "out/b.txt", "beside.txt"});
  fs::create_symlink(root, root / "in/up");
  fs::create_symlink(root / "in/sub", root / "in/again");
  fs::create_symlink(root / "out", root / "in/out");
  fs::create_symlink(root / "in", root / "out/back");
  fs::create_symlink("loop", root / "in/loop");
  EXPECT_THAT(found({"in", "in/sub/../sub/a.txt"}), ElementsAre("in/sub/a.txt", "out/b.txt"));
  EXPECT_THAT(problems, ElementsAre());
}

TEST_F(Folders, AGlobMatchesWholeNamesAtAnyDepth) {
  make({"a.MOV", "raw/b.jpg", "draw/c.jpg", "x/old/d.jpg", "x/old/deep/e.jpg"});
  EXPECT_THAT(found({""}, {"*.mov", "raw/", "old/*.jpg"}), ElementsAre("draw/c.jpg", "x/old/deep/e.jpg"));
}

TEST_F(Folders, SidecarsGoWithTheirMainFileWhicheverIsNamed) {
  make({"a.mp4", "a.zh.srt", "b.mp4", "lone.srt"});
  EXPECT_THAT(found({""}), ElementsAre("a.mp4 a.zh.srt", "b.mp4", "lone.srt"));
  EXPECT_THAT(found({"a.mp4"}), ElementsAre("a.mp4 a.zh.srt"));
  EXPECT_THAT(found({"a.zh.srt"}), ElementsAre("a.mp4 a.zh.srt"));
  EXPECT_THAT(found({"a.mp4"}, {"*.srt"}), ElementsAre("a.mp4"));
}

TEST_F(Folders, AMissingPathIsAProblemAndTheRestIsFound) {
  make({"a.txt"});
  EXPECT_THAT(found({"nowhere", "a.txt"}), ElementsAre("a.txt"));
  EXPECT_THAT(problems, ElementsAre(HasSubstr("nowhere: No such file")));
}

TEST_F(Folders, AReaderIsRefusedEveryOperationThatNeedsMore) {
  Library library{root / "library", {}, Access{Right::read}, *this};
  std::vector<std::string> allowed;
  boost::mp11::mp_for_each<Operations>([&](const auto& operation) {
    try {
      library.call(operation, [](const auto&) {});
    } catch (const Error& error) {
      if (error.fault() == Fault::refused) return;
    }
    allowed.emplace_back(operation.about.name);
  });
  EXPECT_THAT(allowed, ElementsAre("list", "show", "search", "models", "settings"));
  EXPECT_FALSE(fs::exists(root / "library"));
}

TEST(Typed, AYearOrAMonthCoversAllItsDays) {
  EXPECT_EQ(first_day("2024"), "2024-01-01");
  EXPECT_EQ(last_day("2024"), "2024-12-31");
  EXPECT_EQ(last_day("2024-2"), "2024-02-29");
  EXPECT_EQ(first_day("２０２４年5月1日"), "2024-05-01");
  for (const char* wrong : {"", "May", "24-05-01", "2023-02-29", "2024-13", "2024-257", "2024-00", "2024-1-1-1"}) {
    EXPECT_THAT([&] { std::ignore = first_day(wrong); }, FailsWith(Fault::usage, "is not a date")) << wrong;
  }
}

TEST(Typed, ALanguageIsItsCodeWithoutARegion) {
  EXPECT_EQ(language_code("ZH-cn"), "zh");
  EXPECT_EQ(language_code("yue"), "yue");
  EXPECT_THAT([] { std::ignore = language_code("cn"); }, FailsWith(Fault::usage, "zh"));
  EXPECT_THAT([] { std::ignore = language_code("chinese"); }, FailsWith(Fault::usage, "zh"));
}

TEST(TimeLeft, ItFollowsThePaceOfTheWorkDone) {
  TimeLeft time_left;
  EXPECT_EQ(time_left.after(1, 50), std::nullopt);
  EXPECT_EQ(time_left.after(9, 100), std::nullopt);
  EXPECT_EQ(time_left.after(5, 90), 45);
}

TEST(Downloads, FilesSideBySideShowAsOneWithItsTimeLeft) {
  Downloads downloads;
  const Downloads::Clock::time_point start{};
  std::ignore = downloads.after({"large", "weights", 0, 900}, start);
  std::ignore = downloads.after({"small", "weights", 0, 100}, start);
  const auto progress = downloads.after({"small", "weights", 50, 100}, start + std::chrono::seconds{2});
  EXPECT_EQ(progress.download->model, "large");
  EXPECT_EQ(progress.download->bytes_total, 1000);
  EXPECT_EQ(progress.time_left, 38);
}

}  // namespace
}  // namespace pinakes::library
