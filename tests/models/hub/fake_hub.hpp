#pragma once

#include <map>

#include "core/digest.hpp"
#include "models/hub/hub.hpp"
#include "support/scratch.hpp"
#include "support/web_server.hpp"

namespace pinakes::testing {

/// Serves the same files under every model name, in the hub's protocol.
struct FakeHub {
  std::string commit = std::string(40, 'a');
  std::map<std::string, std::string> files{{"config.json", "{}"}, {"big/weights", "0123456789"}};
  /// Changes a reply before it is sent.
  std::function<void(const WebRequest&, WebReply&)> meddle = [](const WebRequest&, WebReply&) {};
  Scratch cache;
  WebServer server{[this](const WebRequest& request) {
    auto reply = answer(request);
    meddle(request, reply);
    return reply;
  }};

  [[nodiscard]] models::Hub hub() const {
    return {.endpoint = server.url(), .cache = cache.path(), .retries = {.tries = 3, .first_pause = 0}};
  }

  [[nodiscard]] WebReply answer(const WebRequest& request) const {
    if (request.path.starts_with("/api/models/")) {
      std::string names;
      for (const auto& file : files)
        names += std::format(R"({}{{"rfilename":"{}"}})", names.empty() ? "" : ",", file.first);
      return {.body = std::format(R"({{"sha":"{}","siblings":[{}]}})", commit, names)};
    }
    const auto file = files.find(request.path.substr(request.path.find("/resolve/") + 50));
    if (file == files.end()) return {.status = 404};
    const auto range = request.header("Range");
    const auto first = range.empty() ? 0 : std::stoul(range.substr(6));
    const auto size = file->second.size();
    if (first > 0 && first >= size) return {.status = 416};
    WebReply reply{.body = file->second.substr(first), .headers = {std::format("ETag: \"{}\"", sha256(file->second))}};
    if (first > 0) {
      reply.status = 206;
      reply.headers.push_back(std::format("Content-Range: bytes {}-{}/{}", first, size - 1, size));
    }
    return reply;
  }
};

}  // namespace pinakes::testing
