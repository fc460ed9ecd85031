#include "core/pool.hpp"

#include <gmock/gmock.h>

#include <latch>
#include <string>

namespace pinakes {
namespace {

TEST(Pool, LightWorkGoesFirstButDoesNotStarveTheHeavy) {
  std::string order;
  std::latch busy{1};
  std::latch all_posted{1};
  {
    Pool pool{1};
    pool.post(Lane::heavy, [&] {
      busy.count_down();
      all_posted.wait();
    });
    busy.wait();
    for (int i = 0; i < 3; ++i) pool.post(Lane::heavy, [&] { order += 'H'; });
    for (int i = 0; i < 6; ++i) pool.post(Lane::light, [&] { order += 'l'; });
    all_posted.count_down();
  }
  EXPECT_EQ(order, "llllHllHH");
}

TEST(Pool, AFaultReachesTheCallerAndThePoolGoesOn) {
  Pool pool{1};
  auto failed = pool.submit(Lane::light, []() -> int { throw std::range_error{"no"}; });
  EXPECT_EQ(pool.submit(Lane::light, [] { return 7; }).get(), 7);
  EXPECT_THROW(failed.get(), std::range_error);
}

}  // namespace
}  // namespace pinakes
