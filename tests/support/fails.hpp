#pragma once

#include <gmock/gmock.h>

#include <string>

#include "core/error.hpp"

namespace pinakes::testing {

/// Matches a function that throws an `Error` with this fault, and these words in its message.
inline auto FailsWith(Fault fault, const std::string& words) {
  using namespace ::testing;
  return Throws<Error>(AllOf(Property(&Error::fault, fault), Property(&Error::what, HasSubstr(words))));
}

}  // namespace pinakes::testing
