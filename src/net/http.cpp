#include "net/http.hpp"

#include <curl/curl.h>

#include <array>
#include <boost/algorithm/string/case_conv.hpp>
#include <cmath>
#include <exception>
#include <memory>

#include "core/error.hpp"
#include "core/settings.hpp"

namespace pinakes::net {
namespace {

using Easy = std::unique_ptr<CURL, decltype(&curl_easy_cleanup)>;
using HeaderList = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

constexpr long most_redirects = 10;
constexpr std::size_t largest_kept_body = std::size_t{64} << 20;

/// Messages name only the host, because the rest of an address may hold a password or a signature.
std::string host_of(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed{curl_url(), curl_url_cleanup};
  char* host = nullptr;
  curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  curl_url_get(parsed.get(), CURLUPART_HOST, &host, 0);
  const std::unique_ptr<char, decltype(&curl_free)> owner{host, curl_free};
  return host != nullptr ? host : "the server";
}

struct Transfer {
  CURL* easy;
  const Receive& receive;
  Response response;
  std::exception_ptr thrown;

  void read_status() {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    response.status = static_cast<int>(status);
  }

  void read_headers() {
    for (int hop = 0; hop <= most_redirects; ++hop) {
      curl_header* header = nullptr;
      while ((header = curl_easy_nextheader(easy, CURLH_HEADER, hop, header)) != nullptr) {
        response.headers[boost::to_lower_copy(std::string{header->name})] = header->value;
      }
    }
  }

  void take(std::string_view piece) {
    if (response.status == 0) {
      read_status();
      read_headers();
    }
    if (receive) {
      if (response.ok()) receive(response, piece);
      return;
    }
    response.body += piece;
    if (response.body.size() > largest_kept_body) {
      throw Error{Fault::refused, "the server's answer is larger than {} MiB", largest_kept_body >> 20};
    }
  }
};

std::size_t on_body(char* bytes, std::size_t, std::size_t count, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  try {
    transfer.take({bytes, count});
    return count;
  } catch (...) {
    transfer.thrown = std::current_exception();
    return CURL_WRITEFUNC_ERROR;
  }
}

// Only the curl program reads these variables; the library does not.
void trust_configured_certificates(CURL* easy) {
  for (const auto* variable : {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}) {
    if (const auto file = setting(variable)) curl_easy_setopt(easy, CURLOPT_CAINFO, file->c_str());
  }
  if (const auto folder = setting("SSL_CERT_DIR")) curl_easy_setopt(easy, CURLOPT_CAPATH, folder->c_str());
}

void describe(const Request& request, CURL* easy) {
  const auto patience = static_cast<long>(std::ceil(request.patience));
  curl_easy_setopt(easy, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(easy, CURLOPT_NOBODY, static_cast<long>(request.method == Method::head));
  curl_easy_setopt(easy, CURLOPT_USERAGENT, "pinakes");
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(easy, CURLOPT_MAXREDIRS, most_redirects);
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, patience);
  curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, patience);
  if (request.first_byte > 0) curl_easy_setopt(easy, CURLOPT_RANGE, std::format("{}-", request.first_byte).c_str());
  trust_configured_certificates(easy);
}

}  // namespace

std::optional<std::string> Response::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found != headers.end() ? std::optional{found->second} : std::nullopt;
}

Response send(const Request& request, const Receive& receive) {
  const Easy easy{curl_easy_init(), curl_easy_cleanup};
  if (!easy) throw std::bad_alloc{};
  describe(request, easy.get());
  // libcurl keeps this header from any other origin that a redirect leads to.
  const HeaderList headers{
      request.bearer ? curl_slist_append(nullptr, ("Authorization: Bearer " + *request.bearer).c_str()) : nullptr,
      curl_slist_free_all};
  Transfer transfer{easy.get(), receive};
  std::array<char, CURL_ERROR_SIZE> detail{};
  curl_easy_setopt(easy.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(easy.get(), CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(easy.get(), CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(easy.get(), CURLOPT_WRITEDATA, &transfer);

  const auto result = curl_easy_perform(easy.get());
  curl_easy_setopt(easy.get(), CURLOPT_ERRORBUFFER, nullptr);
  if (transfer.thrown) std::rethrow_exception(transfer.thrown);
  if (result != CURLE_OK) {
    const char* cause = detail.front() != '\0' ? detail.data() : curl_easy_strerror(result);
    throw Error{Fault::passing, "no answer from {}: {}", host_of(request.url), cause};
  }
  transfer.read_status();
  transfer.read_headers();
  if (const auto status = transfer.response.status; status == 408 || status == 429 || status >= 500) {
    throw Error{Fault::passing, "{} answered {}", host_of(request.url), status};
  }
  return std::move(transfer.response);
}

}  // namespace pinakes::net
