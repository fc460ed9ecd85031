#include <gmock/gmock.h>

#include "catalogue/contents.hpp"
#include "catalogue/items.hpp"
#include "catalogue/results.hpp"
#include "catalogue/schema.hpp"
#include "support/scratch.hpp"

namespace pinakes::catalogue {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;

void in_catalogue(const store::Database::Work& work) {
  const testing::Scratch scratch;
  store::create_sqlite(scratch / "test.db");
  const auto database = store::open_sqlite(scratch / "test.db");
  database->write(create_tables);
  database->write(work);
}

TEST(Items, AFolderHoldsNothingOfOneWithALongerName) {
  in_catalogue([](store::Sql& sql) {
    for (const char* path : {"/a/b.txt", "/a/b/\xff", "/a/b/c/d", "/a/b0", "/a/bc/e"}) {
      Item item{.path = path};
      save(sql, item);
    }
    EXPECT_THAT(items_under(sql, "/a/b", {}, 9),
                ElementsAre(Field(&Item::path, "/a/b/c/d"), Field(&Item::path, "/a/b/\xff")));
    EXPECT_THAT(items_under(sql, "/", "/a/b0", 9), ElementsAre(Field(&Item::path, "/a/bc/e")));
  });
}

TEST(Findings, TheyComeInTimeOrderAndKeepTheirAnalysersOrderAtOneTime) {
  in_catalogue([](store::Sql& sql) {
    const Finding late{FindingType::speech, Analyser::speech, {.start = 9}, "late"};
    const Finding top{FindingType::screen_text, Analyser::screen_text, {.start = 1}, "z"};
    const Finding bottom{FindingType::screen_text, Analyser::screen_text, {.start = 1}, "a"};
    const Finding shot{FindingType::shot, Analyser::shots, {.start = 1, .end = 10}};
    add_findings(sql, "c", std::array{late, top});
    add_findings(sql, "c", std::array{bottom, shot});
    EXPECT_THAT(findings_of(sql, "c"), ElementsAre(shot, top, bottom, late));
  });
}

TEST(Views, ANewVectorKeepsTheOldPreview) {
  in_catalogue([](store::Sql& sql) {
    add_views(sql, "c", std::array{View{{.start = 1.5}, {1, 0}, "key"}});
    drop_results(sql, "c", Analyser::scenes);
    add_views(sql, "c", std::array{View{{.start = 1.5}, {0, 0, 1}, ""}});
    const auto views = views_of(sql, "c");
    ASSERT_EQ(views.size(), 1);
    EXPECT_EQ(views[0].preview, "key");
    EXPECT_THAT(views[0].vector, ElementsAre(0, 0, 1));
  });
}

}  // namespace
}  // namespace pinakes::catalogue
