#include "decode/pdf.hpp"

#include <poppler-document.h>
#include <poppler-page.h>

#include <algorithm>
#include <fstream>
#include <mutex>

#include "core/error.hpp"
#include "core/log.hpp"

namespace pinakes::decode {
namespace {

bool lacks_its_end(const std::filesystem::path& file) {
  std::ifstream stream{file, std::ios::binary | std::ios::ate};
  std::string tail(std::clamp<std::streamoff>(stream.tellg(), 0, 4096), '\0');
  stream.seekg(-std::ssize(tail), std::ios::end).read(tail.data(), std::ssize(tail));
  return !tail.contains("%%EOF");
}

}  // namespace

Pdf::Pdf(const std::filesystem::path& file) : truncated_{lacks_its_end(file)} {
  static std::once_flag once;
  std::call_once(once, [] {
    // Once relocated by conda, Poppler cannot find its own character maps, and most Chinese PDFs need them.
    poppler::set_data_dir(POPPLER_DATA);
    poppler::set_debug_error_function([](const std::string& message, void*) { log::debug(message); }, nullptr);
  });
  const auto name = file.filename().string();
  document_.reset(poppler::document::load_from_file(file.string()));
  if (document_ && document_->is_locked()) {
    throw Error{Fault::bad_input, "{} is protected by a password; add a copy without one", name};
  }
  if (!document_ || pages() == 0) {
    throw Error{Fault::bad_input, "{} is {}: its pages cannot be found", name, truncated_ ? "truncated" : "corrupt"};
  }
}

int Pdf::pages() const { return document_->pages(); }

std::string Pdf::text(int page) const {
  const std::unique_ptr<poppler::page> read{document_->create_page(page - 1)};
  if (!read) return {};
  const auto bytes = read->text({}, poppler::page::non_raw_non_physical_layout).to_utf8();
  std::string text{bytes.begin(), bytes.end()};
  std::erase_if(text, [](char byte) { return byte == '\f' || byte == '\0'; });
  return text;
}

}  // namespace pinakes::decode
