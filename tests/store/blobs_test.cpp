#include "store/blobs.hpp"

#include "support/fails.hpp"
#include "support/scratch.hpp"

namespace pinakes::store {
namespace {

/// What every adapter must do.
class BlobsPort : public ::testing::TestWithParam<std::unique_ptr<Blobs> (*)(const std::filesystem::path&)> {
 protected:
  testing::Scratch scratch;
  std::unique_ptr<Blobs> blobs = GetParam()(scratch / "blobs");
};

TEST_P(BlobsPort, TheLastBytesPutComeBack) {
  const std::string bytes{"\xff\0b", 3};
  EXPECT_EQ(blobs->get("a/b/1"), std::nullopt);
  blobs->put("a/b/1", "a longer first version");
  blobs->put("a/b/1", bytes);
  EXPECT_EQ(blobs->get("a/b/1"), bytes);
}

TEST_P(BlobsPort, RemovingAGroupSparesOneWithALongerName) {
  blobs->put("a/b/1", "x");
  blobs->put("a/bc/1", "y");
  blobs->remove_group("a/b");
  blobs->remove_group("never/made");
  EXPECT_EQ(blobs->get("a/b/1"), std::nullopt);
  EXPECT_EQ(blobs->get("a/bc/1"), "y");
}

TEST_P(BlobsPort, NoKeyLeadsOutside) {
  for (const auto& key : {std::string{}, std::string{"../x"}, std::string{"a/../../x"}, (scratch / "x").string()}) {
    EXPECT_THAT([&] { blobs->put(key, "x"); }, testing::FailsWith(Fault::internal, "key"));
  }
}

INSTANTIATE_TEST_SUITE_P(Folder, BlobsPort, ::testing::Values(&open_folder));

}  // namespace
}  // namespace pinakes::store
