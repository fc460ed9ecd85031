#include "index/embedded/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <system_error>

#include "core/error.hpp"
#include "core/files.hpp"

namespace pinakes::index {
namespace {

struct PartRow {
  std::uint64_t checksum;
  std::int64_t through;
  Array<std::uint32_t> dead;
};

struct Manifest {
  Array<char> identity;
  std::int64_t through;
  Array<char> last_item;
  Array<PartRow> parts;
};

}  // namespace

std::filesystem::path Folder::file_of(std::uint64_t checksum) const {
  return path_ / std::format("{:016x}.segment", checksum);
}

std::string Folder::manifest() const {
  try {
    return read_file(path_ / "manifest");
  } catch (const Error&) {
    return {};
  }
}

Shelf Folder::shelf(const std::string& manifest) const {
  if (manifest.empty()) return {};
  const auto file = Sealed::hold(manifest);
  const auto& root = file.root<Manifest>();
  if (file.text(root.identity) != identity_) throw Damage{"the index is another library's"};
  Shelf shelf{.through = root.through, .last_item = std::string{file.text(root.last_item)}};
  for (const auto& row : file.read(root.parts)) {
    auto segment = std::make_shared<const Segment>(Sealed::map(file_of(row.checksum)));
    if (segment->checksum() != row.checksum) throw Damage{"an index file was replaced"};
    const auto dead = file.read(row.dead);
    shelf.parts.push_back({std::move(segment), row.through, {dead.begin(), dead.end()}});
  }
  return shelf;
}

Folder::Lock Folder::lock(bool wait) const {
  std::error_code ignored;
  std::filesystem::create_directories(path_, ignored);
  Lock lock{::open((path_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
  if (!lock || TEMP_FAILURE_RETRY(::flock(lock.get(), wait ? LOCK_EX : LOCK_EX | LOCK_NB)) != 0) {
    const auto reason = std::generic_category().message(errno);
    throw Error{Fault::passing, "cannot write to the index in {}: {}", path_.string(), reason};
  }
  return lock;
}

Sealed Folder::keep(const Lock&, std::string bytes) const {
  const auto sealed = Sealed::hold(std::move(bytes));
  write_file(file_of(sealed.checksum()), sealed.bytes());
  return Sealed::map(file_of(sealed.checksum()));
}

void Folder::publish(const Lock&, const Shelf& shelf) const {
  Sealer body;
  std::vector<PartRow> rows;
  std::set<std::filesystem::path> named;
  for (const auto& part : shelf.parts) {
    const std::vector dead(part.dead.begin(), part.dead.end());
    rows.push_back({part.segment->checksum(), part.through, body.put(dead)});
    named.insert(file_of(part.segment->checksum()));
  }
  const Manifest root{body.put(identity_), shelf.through, body.put(shelf.last_item), body.put(rows)};
  write_file(path_ / "manifest", std::move(body).seal(root));

  // A reader that has such a file mapped keeps it until it is done.
  std::error_code ignored;
  for (const auto& file : std::filesystem::directory_iterator{path_, ignored}) {
    const bool ours = file.path().extension() == ".segment" || file.path().extension() == ".part";
    if (ours && !named.contains(file.path())) std::filesystem::remove(file.path(), ignored);
  }
}

}  // namespace pinakes::index
