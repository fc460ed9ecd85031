#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/facts.hpp"
#include "core/finding.hpp"

namespace pinakes {

/// How far an item has come. `skipped` is for a file of a type that we do not catalogue, and is never listed.
BOOST_DEFINE_ENUM_CLASS(State, queued, preparing, analysing, cataloguing, indexing, done, failed, skipped)

/// A small JPEG of a picture or a shot.
struct Preview {
  Place at;
  std::string path;
};
BOOST_DESCRIBE_STRUCT(Preview, (), (at, path))

/// What the library knows of one item. What is unknown or empty is left unset.
struct Record {
  std::string id;
  std::string path;
  std::string name;
  std::optional<Kind> kind;
  State state{};
  std::optional<std::string> error;
  std::string collection;
  std::optional<bool> offline;  ///< The file was not there when last looked for.
  std::optional<std::string> sha256;
  std::optional<Media> media;
  std::optional<Captured> captured;
  std::optional<std::vector<std::string>> sidecars;
  std::optional<std::vector<std::string>> tags;
  std::optional<std::vector<std::string>> warnings;
  std::optional<std::map<std::string, std::string>> missing;  ///< Why, for each analyser that it was made without.
  std::optional<std::vector<Preview>> previews;
  std::optional<std::vector<Finding>> findings;  ///< In the order of play or of reading.
};
BOOST_DESCRIBE_STRUCT(Record, (),
                      (id, path, name, kind, state, error, collection, offline, sha256, media, captured, sidecars, tags,
                       warnings, missing, previews, findings))

}  // namespace pinakes
