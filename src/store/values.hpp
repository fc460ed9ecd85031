#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/names.hpp"

namespace pinakes::store {

/// For a BYTEA column: bytes that need not be text.
struct Bytes {
  std::string_view bytes;
};

/// What `$1`, `$2` and so on stand for. It borrows its value. Enumerators go by name, and paths as bytes.
struct Argument {
  Argument(std::integral auto number) : value{static_cast<std::int64_t>(number)} {}
  Argument(double number) : value{number} {}
  Argument(const char* text) : value{std::string_view{text}} {}
  Argument(const std::string& text) : value{std::string_view{text}} {}
  Argument(std::string_view text) : value{text} {}
  Argument(Bytes bytes) : value{bytes} {}
  Argument(const std::filesystem::path& path) : value{Bytes{path.native()}} {}
  template <class Enum>
    requires std::is_enum_v<Enum>
  Argument(Enum enumerator) : Argument{boost::describe::enum_to_string(enumerator, "")} {}
  template <class T>
  Argument(const std::optional<T>& maybe) {
    if (maybe) value = Argument{*maybe}.value;
  }

  std::variant<std::monostate, std::int64_t, double, std::string_view, Bytes> value;
};

/// One row of an answer.
struct Row {
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  /// Reads the first columns, in order. A null leaves its target as it was.
  template <class... Targets>
  void into(Targets&... targets) const {
    std::size_t column = 0;
    (read(cells.at(column++), targets), ...);
  }

  template <class T>
  [[nodiscard]] T at(std::size_t column) const {
    T target{};
    read(cells.at(column), target);
    return target;
  }

  std::vector<Cell> cells;

 private:
  template <class T>
  static void read(const Cell& cell, std::optional<T>& target) {
    if (!std::holds_alternative<std::monostate>(cell)) read(cell, target.emplace());
  }

  template <class T>
  static void read(const Cell& cell, T& target) {
    if (std::holds_alternative<std::monostate>(cell)) return;
    if constexpr (std::is_enum_v<T>) {
      target = named<T>(std::get<std::string>(cell)).value();
    } else if constexpr (std::is_arithmetic_v<T>) {
      const auto* whole = std::get_if<std::int64_t>(&cell);
      target = whole != nullptr ? static_cast<T>(*whole) : static_cast<T>(std::get<double>(cell));
    } else {
      target = std::get<std::string>(cell);
    }
  }
};

}  // namespace pinakes::store
