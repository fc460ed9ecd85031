#include "models/hub/hub.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <cstdlib>

#include "core/settings.hpp"

namespace pinakes::models {
namespace {

// Files of settings pass a tilde on as it is, and the Python client expands it.
std::optional<std::filesystem::path> folder_in(const std::string& variable) {
  const auto folder = setting(variable);
  if (folder && folder->starts_with("~/")) return setting("HOME").value_or("~") + folder->substr(1);
  return folder;
}

std::filesystem::path cache_folder() {
  if (const auto cache = folder_in("HF_HUB_CACHE")) return *cache;
  const auto home = folder_in("HF_HOME");
  return (home ? *home : cache_home() / "huggingface") / "hub";
}

std::string trimmed_setting(const std::string& variable) { return boost::trim_copy(setting(variable).value_or("")); }

}  // namespace

Hub Hub::from_environment(OnDownload on_download) {
  Hub hub{.endpoint = trimmed_setting("HF_ENDPOINT"), .cache = cache_folder(), .on_download = std::move(on_download)};
  if (hub.endpoint.empty()) hub.endpoint = "huggingface.co";
  // Left to itself, libcurl would take plain HTTP for an address without a scheme.
  if (!hub.endpoint.contains("://")) hub.endpoint = "https://" + hub.endpoint;
  while (hub.endpoint.ends_with('/')) hub.endpoint.pop_back();

  if (auto token = trimmed_setting("HF_TOKEN"); !token.empty()) hub.token = std::move(token);
  const auto offline = boost::to_lower_copy(trimmed_setting("HF_HUB_OFFLINE"));
  hub.offline = offline == "1" || offline == "true" || offline == "yes" || offline == "on";
  const auto patience = std::strtod(trimmed_setting("HF_HUB_DOWNLOAD_TIMEOUT").c_str(), nullptr);
  if (patience > 0) hub.patience = std::min(patience, 3600.0);
  return hub;
}

net::Request Hub::request(std::string_view path, net::Method method) const {
  return {.url = std::format("{}/{}", endpoint, path), .method = method, .bearer = token, .patience = patience};
}

void Hub::expect_success(const net::Response& response, std::string_view wanted) const {
  if (response.ok()) return;
  const auto status = response.status;
  if (status != 401 && status != 403 && status != 404) throw Error{Fault::passing, "the hub answered {}", status};
  const auto* advice = token ? "; check the name and HF_TOKEN" : "; check the name, or set HF_TOKEN if it is private";
  throw Error{Fault::refused, "the hub refused {} with status {}{}", wanted, status, status == 401 ? advice : ""};
}

bool is_hexadecimal(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace pinakes::models
