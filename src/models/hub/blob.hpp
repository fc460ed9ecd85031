#pragma once

#include <filesystem>
#include <string>

#include "models/hub/hub.hpp"

namespace pinakes::models {

/// A file's bytes on the hub.
struct Blob {
  std::string address;  ///< Below the endpoint.
  std::string hash;     ///< SHA-256 for a large file, and Git's hash for a small one.
  Download download;    ///< Its names and its size.
};

/// Puts the blob at `file`, checked against its hash, carrying on from whatever an earlier try left. While another
/// process holds `lock`, it waits for that one's download.
void fetch_blob(const Hub& hub, const Blob& blob, const std::filesystem::path& file, const std::filesystem::path& lock);

}  // namespace pinakes::models
