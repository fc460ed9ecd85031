#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "models/pins.hpp"
#include "net/http.hpp"
#include "net/retry.hpp"

namespace pinakes::models {

/// Hugging Face or a mirror of it, and the cache that we share with its Python client.
struct Hub {
  std::string endpoint;
  std::filesystem::path cache;
  std::optional<std::string> token;
  bool offline = false;
  Seconds patience{30};
  net::Retries retries;
  OnDownload on_download;

  /// From the variables that the Python client reads.
  [[nodiscard]] static Hub from_environment(OnDownload on_download);

  [[nodiscard]] net::Request request(std::string_view path, net::Method method = net::Method::get) const;
  /// Throws for an answer that is no success: `Fault::refused` for 401, 403 and 404, or else `Fault::passing`.
  void expect_success(const net::Response& response, std::string_view wanted) const;
};

[[nodiscard]] bool is_hexadecimal(std::string_view text, std::size_t digits);

}  // namespace pinakes::models
