#include "core/printable.hpp"

#include <gtest/gtest.h>

namespace pinakes {
namespace {

TEST(Printable, AStrayByteDoesNotSwallowTheQuoteAfterIt) {
  EXPECT_EQ(valid_utf8("\"caf\xE9\",\"船\xE8\x88\""), "\"caf\uFFFD\",\"船\uFFFD\uFFFD\"");
}

TEST(Printable, WhatATerminalWouldObeyIsSpeltOut) {
  EXPECT_EQ(printable("船\n\033[2J\u009B\u2028\xE9"), R"(船\n\x1B[2J\x9B\u2028\xE9)");
}

}  // namespace
}  // namespace pinakes
