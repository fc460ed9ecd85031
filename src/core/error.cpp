#include "core/error.hpp"

namespace pinakes {

Error::Error(std::string_view message, std::format_args args, Fault fault)
    : std::runtime_error{std::vformat(message, args)}, fault_{fault} {}

}  // namespace pinakes
