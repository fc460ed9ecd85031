#pragma once

// The envelope of every index file: a body, a checksum for each block of it, and a footer. A block is checked when it
// is first read, so opening costs next to nothing and yet no damaged byte is ever used.

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"

namespace pinakes::index {

/// An index file cannot be trusted. It never leaves this folder: the index is made again instead.
struct Damage : Error {
  explicit Damage(std::string_view cause) : Error{Fault::internal, "{}", cause} {}
};

/// Where in a body an array lies.
template <class T>
struct Array {
  std::uint64_t offset = 0;
  std::uint64_t count = 0;
};

/// Builds a body from arrays of plain values.
class Sealer {
 public:
  template <class Values, class T = Values::value_type>
  Array<T> put(const Values& values) {
    static_assert(std::is_trivially_copyable_v<T>);
    return {append({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, alignof(T)),
            values.size()};
  }

  /// The whole file. `root` is where a reader starts.
  template <class Root>
  [[nodiscard]] std::string seal(const Root& root) && {
    return finish(put(std::span{&root, 1}).offset);
  }

 private:
  std::uint64_t append(std::string_view bytes, std::size_t alignment);
  std::string finish(std::uint64_t root);

  std::string bytes_;
};

/// A sealed file. Whatever meets damage, or another version of the format, throws `Damage`.
class Sealed {
 public:
  [[nodiscard]] static Sealed map(const std::filesystem::path& file);
  [[nodiscard]] static Sealed hold(std::string bytes);

  /// Unchecked.
  [[nodiscard]] std::string_view bytes() const { return bytes_; }
  /// It stands for every byte of the file.
  [[nodiscard]] std::uint64_t checksum() const { return checksum_; }

  template <class Root>
  [[nodiscard]] const Root& root() const {
    return read(Array<Root>{root_, 1}).front();
  }

  template <class T>
  [[nodiscard]] std::span<const T> read(Array<T> array) const {
    return {reinterpret_cast<const T*>(checked(array.offset, array.count * sizeof(T))), array.count};
  }

  template <class T>
  [[nodiscard]] const T& read(Array<T> array, std::size_t index) const {
    return read(Array<T>{array.offset + index * sizeof(T), 1}).front();
  }

  [[nodiscard]] std::string_view text(Array<char> array) const { return std::string_view{read(array)}; }

 private:
  Sealed(std::shared_ptr<const void> owner, std::string_view bytes);
  [[nodiscard]] const char* checked(std::uint64_t offset, std::uint64_t size) const;

  std::shared_ptr<const void> owner_;
  std::string_view bytes_;
  std::string_view body_;
  std::span<const std::uint64_t> block_sums_;
  std::uint64_t root_ = 0;
  std::uint64_t checksum_ = 0;
  mutable std::vector<std::atomic<bool>> sound_;
};

}  // namespace pinakes::index
