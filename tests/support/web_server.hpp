#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <format>
#include <functional>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

namespace pinakes::testing {

struct WebRequest {
  std::string method;
  std::string path;
  std::string head;  ///< The request line and the headers, as sent.

  /// Empty where there is no such header.
  [[nodiscard]] std::string header(const std::string& name) const {
    const auto line = head.find("\r\n" + name + ": ");
    if (line == std::string::npos) return {};
    const auto start = line + name.size() + 4;
    return head.substr(start, head.find('\r', start) - start);
  }
};

struct WebReply {
  int status = 200;
  std::string body;
  std::vector<std::string> headers;
  std::size_t cut_after = std::string::npos;  ///< The line drops after this much of the body.
};

/// Answers HTTP on a free loopback port, one request at a time.
class WebServer {
 public:
  using Answer = std::function<WebReply(const WebRequest&)>;

  explicit WebServer(Answer answer) : answer_{std::move(answer)} {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (::bind(socket_, generic, size) != 0 || ::listen(socket_, 16) != 0 ||
        ::getsockname(socket_, generic, &size) != 0) {
      throw std::runtime_error{"cannot listen on loopback"};
    }
    url_ = std::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    thread_ = std::thread{[this] {
      for (int client = 0; (client = ::accept(socket_, nullptr, nullptr)) >= 0; ::close(client)) serve(client);
    }};
  }
  ~WebServer() {
    ::shutdown(socket_, SHUT_RDWR);
    thread_.join();
    ::close(socket_);
  }

  [[nodiscard]] const std::string& url() const { return url_; }

  /// The requests since the last call.
  std::vector<WebRequest> take_requests() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(requests_, {});
  }

 private:
  void serve(int client) {
    WebRequest request;
    for (std::array<char, 4096> piece{}; !request.head.contains("\r\n\r\n");) {
      const auto count = ::recv(client, piece.data(), piece.size(), 0);
      if (count <= 0) return;
      request.head.append(piece.data(), count);
    }
    std::istringstream{request.head} >> request.method >> request.path;
    const std::scoped_lock lock{mutex_};
    requests_.push_back(request);

    const auto reply = answer_(request);
    auto bytes =
        std::format("HTTP/1.1 {} -\r\nConnection: close\r\nContent-Length: {}\r\n", reply.status, reply.body.size());
    for (const auto& header : reply.headers) bytes += header + "\r\n";
    bytes += "\r\n" + reply.body.substr(0, request.method == "HEAD" ? 0 : reply.cut_after);
    ::send(client, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  Answer answer_;
  int socket_ = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  std::string url_;
  std::mutex mutex_;
  std::vector<WebRequest> requests_;
  std::thread thread_;
};

}  // namespace pinakes::testing
