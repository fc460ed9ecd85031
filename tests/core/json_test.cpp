#include "core/json.hpp"

#include <gmock/gmock.h>

#include "core/finding.hpp"

namespace pinakes {
namespace {

TEST(Json, AFindingLeavesOutWhatItLacksAndComesBackWhole) {
  const Finding boat{.type = FindingType::object,
                     .by = Analyser::objects,
                     .at = {.start = 4.2, .box = Box{1, 2, 3, 4}},
                     .text = "\"船\"\n"};

  EXPECT_EQ(to_json(boat), R"({"type":"object","by":"objects","at":{"start":4.2,"box":[1,2,3,4]},"text":"\"船\"\n"})");
  EXPECT_EQ(from_json<Finding>(to_json(boat)), boat);
}

}  // namespace
}  // namespace pinakes
