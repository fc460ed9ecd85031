#include "library/library.hpp"

#include "core/error.hpp"
#include "pipeline/worker_process.hpp"

namespace pinakes::library {

void Library::require(Right right, const char* deed) const {
  if (!access_.allows(right)) throw Error{Fault::refused, "`{}` needs the right to {}", deed, name_of(right)};
}

void be_worker(const std::filesystem::path& folder, const std::string& name) {
  pipeline::be_worker(folder, name, models::local_inference);
}

}  // namespace pinakes::library
