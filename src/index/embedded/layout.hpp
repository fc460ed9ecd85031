#pragma once

// A segment's body. Items are in the order of their ids, and an item's entries lie together. No row has padding, so
// the same items always give the same bytes.

#include <array>
#include <cstdint>
#include <string>

#include "core/entry.hpp"
#include "index/embedded/sealed.hpp"
#include "index/snapshot.hpp"

namespace pinakes::index::layout {

/// Weights and lengths are counted in these parts of one mention.
constexpr std::uint32_t parts_in_a_mention = 100;

struct ItemRow {
  Array<char> id;
  Array<char> name;
  std::uint64_t length;  ///< Of all its entries.
  std::uint32_t first_entry;
  std::uint32_t entries;  ///< At least one.
  std::uint32_t date;     ///< From `day_number`.
  std::uint16_t kind;
  std::uint16_t spaces;  ///< From `bit_of`, for each space that it has a vector in.
};

struct EntryRow {
  std::uint32_t item;
  std::uint32_t length;
};

/// Its postings are pairs of varints: the step from the entry before, and the term's weight in this one.
struct TermRow {
  Array<char> term;
  Array<char> postings;
};

/// The vectors of one space and one size, each as bytes to be multiplied by its scale.
struct VectorBlock {
  std::uint32_t space;
  std::uint32_t size;
  Array<std::uint32_t> entries;
  Array<float> scales;
  Array<std::int8_t> values;
};

struct Root {
  Array<ItemRow> items;
  Array<EntryRow> entries;
  Array<Array<char>> cards;  ///< For each entry, from `card_of`.
  Array<TermRow> terms;      ///< Sorted.
  Array<VectorBlock> vectors;
};

constexpr std::uint16_t bit_of(Space space) { return 1U << static_cast<unsigned>(space); }

/// 2024-05-01 as 20240501.
[[nodiscard]] std::uint32_t day_number(std::string_view date);

/// Terms that no text gives, posted on an item's first entry.
[[nodiscard]] std::string collection_term(std::string_view collection);
[[nodiscard]] std::string tag_term(std::string_view tag);

/// An entry but for its vectors.
[[nodiscard]] std::string card_of(const Entry& entry);
[[nodiscard]] Entry entry_from(std::string_view card);

struct Posting {
  std::uint32_t entry;
  std::uint32_t weight;
};

/// Adds to a term's postings, whose last entry so far is `previous`, or 0 if there is none.
void append_posting(std::string& postings, std::uint32_t previous, Posting posting);
[[nodiscard]] std::vector<Posting> postings_from(std::string_view postings);

}  // namespace pinakes::index::layout
