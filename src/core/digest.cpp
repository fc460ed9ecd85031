#include "core/digest.hpp"

#include <openssl/evp.h>

#include <array>
#include <boost/algorithm/hex.hpp>
#include <memory>

#include "core/files.hpp"

namespace pinakes {
namespace {

std::string digest_of(const std::function<void(const Append&)>& feed) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context{EVP_MD_CTX_new(), EVP_MD_CTX_free};
  EVP_DigestInit(context.get(), EVP_sha256());
  feed([&](std::string_view bytes) { EVP_DigestUpdate(context.get(), bytes.data(), bytes.size()); });
  std::array<unsigned char, 32> digest{};
  EVP_DigestFinal(context.get(), digest.data(), nullptr);
  std::string digits;
  boost::algorithm::hex_lower(digest, std::back_inserter(digits));
  return digits;
}

}  // namespace

std::string sha256(std::string_view bytes) {
  return digest_of([&](const Append& append) { append(bytes); });
}

std::string sha256_of_file(const std::filesystem::path& file) {
  return digest_of([&](const Append& append) { read_pieces(file, append); });
}

}  // namespace pinakes
