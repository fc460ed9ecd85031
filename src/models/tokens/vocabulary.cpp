#include "models/tokens/vocabulary.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace pinakes::models {
namespace {

// The entries, the character map and the pieces' texts follow, in that order.
struct Header {
  TokenRules rules;
  std::uint32_t entries = 0;
  std::uint32_t map_bytes = 0;
  std::uint32_t text_bytes = 0;
};

}  // namespace

void Vocabulary::write(const std::filesystem::path& file, TokenRecipe recipe) {
  std::ranges::sort(recipe.pieces, {}, &Piece::text);
  std::vector<Entry> entries;
  std::string texts;
  for (const auto& [text, id, score] : recipe.pieces) {
    if (text.empty()) continue;
    entries.emplace_back(texts.size(), text.size(), id, score);
    texts += text;
  }
  const Header header(recipe.rules, entries.size(), recipe.character_map.size(), texts.size());
  write_file(file, [&](const Append& append) {
    append({reinterpret_cast<const char*>(&header), sizeof header});
    append({reinterpret_cast<const char*>(entries.data()), entries.size() * sizeof(Entry)});
    append(recipe.character_map);
    append(texts);
  });
}

Vocabulary::Vocabulary(const std::filesystem::path& file) : file_{file} {
  const auto bytes = file_.bytes();
  Header header;
  if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
  const auto map_offset = sizeof header + header.entries * sizeof(Entry);
  if (bytes.size() != map_offset + header.map_bytes + header.text_bytes) {
    throw Error{Fault::bad_input, "{} is damaged; delete it, and it will be made again", file.string()};
  }
  rules_ = header.rules;
  entries_ = {reinterpret_cast<const Entry*>(bytes.data() + sizeof header), header.entries};
  character_map_ = bytes.substr(map_offset, header.map_bytes);
  texts_ = bytes.substr(map_offset + header.map_bytes);
}

const Vocabulary::Entry* Vocabulary::find(std::string_view text) const {
  const auto found = std::ranges::lower_bound(entries_, text, {}, [&](const Entry& entry) { return text_of(entry); });
  return found != entries_.end() && text_of(*found) == text ? &*found : nullptr;
}

std::vector<Vocabulary::Entry> Vocabulary::prefixes_of(std::string_view text) const {
  std::vector<Entry> prefixes;
  auto rest = entries_;  // All that agree with the text so far, and go on.
  for (std::size_t at = 0; at < text.size() && !rest.empty(); ++at) {
    const auto byte_of = [&](const Entry& entry) { return static_cast<unsigned char>(texts_[entry.offset + at]); };
    rest = std::ranges::equal_range(rest, static_cast<unsigned char>(text[at]), {}, byte_of);
    for (; !rest.empty() && rest.front().length == at + 1; rest = rest.subspan(1)) prefixes.push_back(rest.front());
  }
  return prefixes;
}

}  // namespace pinakes::models
