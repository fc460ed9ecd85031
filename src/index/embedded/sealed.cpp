#include "index/embedded/sealed.hpp"

#include <xxhash.h>

#include "core/files.hpp"

namespace pinakes::index {
namespace {

/// Raise it whenever a layout, or `text::terms`, changes: indexes are then made again from the log.
constexpr std::uint64_t format_version = 1;
constexpr std::size_t block_size = 16 << 10;

struct Footer {
  std::uint64_t version;
  std::uint64_t body_size;
  std::uint64_t root;
  std::uint64_t checksum;  ///< Of everything between the body and itself.
};

std::uint64_t sum_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::size_t blocks_in(std::size_t size) { return (size + block_size - 1) / block_size; }

[[noreturn]] void damaged() { throw Damage{"an index file is damaged"}; }

}  // namespace

std::uint64_t Sealer::append(std::string_view bytes, std::size_t alignment) {
  bytes_.append((alignment - bytes_.size() % alignment) % alignment, '\0');
  const auto offset = bytes_.size();
  bytes_ += bytes;
  return offset;
}

std::string Sealer::finish(std::uint64_t root) {
  const auto body_size = append({}, alignof(Footer));
  std::vector<std::uint64_t> trailer;
  trailer.reserve(blocks_in(body_size));
  for (std::size_t block = 0; block < blocks_in(body_size); ++block) {
    trailer.push_back(sum_of(std::string_view{bytes_}.substr(block * block_size, block_size)));
  }
  trailer.insert(trailer.end(), {format_version, body_size, root});
  put(trailer);
  put(std::vector{sum_of(std::string_view{bytes_}.substr(body_size))});
  return std::move(bytes_);
}

Sealed Sealed::map(const std::filesystem::path& file) {
  try {
    const auto mapped = std::make_shared<const MappedFile>(file);
    return {mapped, mapped->bytes()};
  } catch (const Error& error) {
    throw Damage{error.what()};
  }
}

Sealed Sealed::hold(std::string bytes) {
  const auto held = std::make_shared<const std::string>(std::move(bytes));
  return {held, *held};
}

Sealed::Sealed(std::shared_ptr<const void> owner, std::string_view bytes) : owner_{std::move(owner)}, bytes_{bytes} {
  if (bytes.size() < sizeof(Footer) || bytes.size() % alignof(Footer) != 0) damaged();
  const auto& footer = *reinterpret_cast<const Footer*>(bytes.data() + bytes.size() - sizeof(Footer));
  const auto blocks = blocks_in(footer.body_size);
  const auto trailer_size = blocks * sizeof(std::uint64_t) + sizeof(Footer);
  if (footer.body_size > bytes.size() || footer.body_size + trailer_size != bytes.size()) damaged();
  const auto trailer = bytes.substr(footer.body_size, trailer_size - sizeof(footer.checksum));
  if (sum_of(trailer) != footer.checksum) damaged();
  if (footer.version != format_version) throw Damage{"the index is in another version's format"};

  body_ = bytes.substr(0, footer.body_size);
  block_sums_ = {reinterpret_cast<const std::uint64_t*>(trailer.data()), blocks};
  root_ = footer.root;
  checksum_ = footer.checksum;
  sound_ = std::vector<std::atomic<bool>>(blocks);
}

const char* Sealed::checked(std::uint64_t offset, std::uint64_t size) const {
  if (offset > body_.size() || size > body_.size() - offset) damaged();
  for (auto block = offset / block_size; block < blocks_in(offset + size); ++block) {
    if (sound_[block]) continue;
    if (sum_of(body_.substr(block * block_size, block_size)) != block_sums_[block]) damaged();
    sound_[block] = true;
  }
  return body_.data() + offset;
}

}  // namespace pinakes::index
