#pragma once

#include <boost/describe/enum.hpp>

namespace pinakes {

/// What an operation asks of its caller. Each right includes those before it.
BOOST_DEFINE_ENUM_CLASS(Right, read, write, administer)

/// What a caller may do.
struct Access {
  Right right = Right::read;

  /// Of someone who can open the library's folder.
  [[nodiscard]] static Access owner() { return {Right::administer}; }
  [[nodiscard]] bool allows(Right needed) const { return needed <= right; }
};

}  // namespace pinakes
