#include "index/embedded/layout.hpp"

#include "core/json.hpp"
#include "text/script.hpp"

namespace pinakes::index::layout {
namespace {

struct Card {
  Place at;
  bool whole = false;
  std::vector<Evidence> evidence;
};
BOOST_DESCRIBE_STRUCT(Card, (), (at, whole, evidence))

void append_varint(std::string& bytes, std::uint32_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

std::uint32_t take_varint(std::string_view& bytes) {
  std::uint32_t value = 0;
  for (int shift = 0; !bytes.empty() && shift < 32; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) break;
  }
  return value;
}

}  // namespace

std::uint32_t day_number(std::string_view date) {
  std::uint32_t number = 0;
  for (const char digit : date.substr(0, 10)) {
    if (digit != '-') number = number * 10 + (digit - '0');
  }
  return number;
}

std::string collection_term(std::string_view collection) { return std::string{"@"}.append(collection); }

std::string tag_term(std::string_view tag) { return "#" + text::folded(tag); }

std::string card_of(const Entry& entry) {
  Card card{entry.at, entry.whole, entry.evidence};
  // Ill-formed bytes would be written, but refused when read.
  for (auto& evidence : card.evidence) evidence.text = text::utf8(text::code_points(evidence.text));
  return to_json(card);
}

Entry entry_from(std::string_view card) {
  auto [at, whole, evidence] = from_json<Card>(card);
  return {.at = at, .whole = whole, .evidence = std::move(evidence)};
}

void append_posting(std::string& postings, std::uint32_t previous, Posting posting) {
  append_varint(postings, posting.entry - previous);
  append_varint(postings, posting.weight);
}

std::vector<Posting> postings_from(std::string_view postings) {
  std::vector<Posting> all;
  all.reserve(postings.size() / 2);
  for (std::uint32_t entry = 0; !postings.empty();) {
    entry += take_varint(postings);
    all.push_back({entry, take_varint(postings)});
  }
  return all;
}

}  // namespace pinakes::index::layout
