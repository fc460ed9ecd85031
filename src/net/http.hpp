#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/place.hpp"

namespace pinakes::net {

enum class Method { get, head };

struct Request {
  std::string url;
  Method method = Method::get;
  std::optional<std::string> bearer;  ///< Never sent on to another host, port or scheme.
  std::int64_t first_byte = 0;        ///< A server may ignore this, and then answers 200 in place of 206.
  Seconds patience{30};               ///< For the connection, and for a transfer that stands still.
};

struct Response {
  int status = 0;
  /// By lower-case name. Those of the redirects on the way are kept, unless a later answer has the same.
  std::map<std::string, std::string, std::less<>> headers;
  std::string body;

  [[nodiscard]] bool ok() const { return status / 100 == 2; }
  [[nodiscard]] std::optional<std::string> header(std::string_view name) const;
};

/// Takes a piece of a successful answer's body. What it throws ends the request, and reaches the caller.
using Receive = std::function<void(const Response&, std::string_view piece)>;

/// Follows redirects, and honours the usual proxy and certificate variables. With `receive`, no body is kept.
/// Throws `Fault::passing` when no whole answer comes, or its status (408, 429, 5xx) asks for another try.
Response send(const Request& request, const Receive& receive = {});

}  // namespace pinakes::net
