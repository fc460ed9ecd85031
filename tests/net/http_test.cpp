#include "net/http.hpp"

#include <gmock/gmock.h>

#include "net/retry.hpp"
#include "support/fails.hpp"
#include "support/variable.hpp"
#include "support/web_server.hpp"

namespace pinakes::net {
namespace {

using ::testing::AllOf;
using testing::FailsWith;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;
using ::testing::Not;
using ::testing::ThrowsMessage;
using testing::WebReply;
using testing::WebRequest;
using testing::WebServer;

WebServer::Answer always(WebReply reply) {
  return [reply = std::move(reply)](const WebRequest&) { return reply; };
}

TEST(Http, ARedirectToAnotherOriginKeepsItsHeadersButLosesTheToken) {
  WebServer store{always({.body = "weights"})};
  WebServer front{[&](const WebRequest& request) -> WebReply {
    if (request.path == "/old") return {.status = 307, .headers = {"Location: /new"}};
    return {.status = 302, .body = "moved", .headers = {"Location: " + store.url(), "X-Linked-Size: 7"}};
  }};

  const auto response = send({.url = front.url() + "/old", .bearer = "secret"});

  EXPECT_EQ(response.body, "weights");
  EXPECT_EQ(response.header("x-linked-size"), "7");
  EXPECT_EQ(front.take_requests().at(1).header("Authorization"), "Bearer secret");
  EXPECT_THAT(store.take_requests().at(0).head, Not(HasSubstr("secret")));
}

TEST(Http, AnErrorPageIsNotGivenToTheReceiver) {
  const WebServer server{always({.status = 403, .body = "no"})};
  std::string received;

  const auto response =
      send({.url = server.url()}, [&](const Response&, std::string_view piece) { received += piece; });

  EXPECT_EQ(response.status, 403);
  EXPECT_EQ(received, "");
}

TEST(Http, ABusyServerAndACutLineArePassingFaults) {
  for (const auto& reply : {WebReply{.status = 429}, {.status = 503}, {.body = "whole", .cut_after = 2}}) {
    const WebServer server{always(reply)};
    EXPECT_THAT([&] { send({.url = server.url()}); }, FailsWith(Fault::passing, "127.0.0.1"));
  }
}

TEST(Http, AMessageHoldsNoPasswordOrSignatureFromTheAddress) {
  const WebServer server{always({.status = 500})};
  const auto url = "http://me:secret@" + server.url().substr(7) + "/?signature=secret";

  EXPECT_THAT([&] { send({.url = url}); }, ThrowsMessage<Error>(Not(HasSubstr("secret"))));
}

TEST(Http, WhatTheReceiverThrowsReachesTheCaller) {
  const WebServer server{always({.body = "weights"})};
  const auto stop = [](const Response&, std::string_view) { throw Error{Fault::stopped, "enough"}; };

  EXPECT_THAT([&] { send({.url = server.url()}, stop); }, FailsWith(Fault::stopped, "enough"));
}

TEST(Http, GoesThroughTheProxyThatTheEnvironmentNames) {
  const WebServer origin{always({.body = "direct"})};
  const WebServer proxy{always({.body = "by proxy"})};
  const testing::Variable use{"http_proxy", proxy.url()};
  const testing::Variable exceptions{"no_proxy", "localhost"};

  EXPECT_EQ(send({.url = origin.url()}).body, "by proxy");
}

TEST(Retries, OnlyAPassingFaultIsTriedAgain) {
  for (const auto& [fault, expected] : {std::pair{Fault::passing, 3}, {Fault::refused, 1}, {Fault::stopped, 1}}) {
    int tries = 0;
    const auto attempt = [&] { throw Error{fault, "try {}", ++tries}; };
    EXPECT_THAT([&] { with_retries({.tries = 3, .first_pause = 0}, attempt); },
                FailsWith(fault, std::format("try {}", expected)));
  }
}

TEST(Retries, PausesDoubleAndDiffer) {
  for (int draw = 0; draw < 20; ++draw) EXPECT_THAT(pause_after(3, {.first_pause = 1}), AllOf(Ge(2), Le(4)));
  EXPECT_NE(pause_after(1, {}), pause_after(1, {}));
}

}  // namespace
}  // namespace pinakes::net
