#include "core/git_hash.hpp"

#include <openssl/sha.h>

#include <array>
#include <boost/algorithm/hex.hpp>

namespace pinakes {

std::string git_hash(std::string_view bytes) {
  const auto object = ("blob " + std::to_string(bytes.size()) + '\0').append(bytes);
  std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
  SHA1(reinterpret_cast<const unsigned char*>(object.data()), object.size(), digest.data());
  return boost::algorithm::hex_lower(std::string(digest.begin(), digest.end()));
}

}  // namespace pinakes
