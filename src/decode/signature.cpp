#include "decode/signature.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <string_view>

#include "core/error.hpp"

namespace pinakes::decode {
namespace {

using namespace std::string_view_literals;

struct Mark {
  Signature signature;
  std::string_view bytes;
  std::size_t offset = 0;
};

constexpr auto marks = std::to_array<Mark>({
    {Signature::jpeg, "\xFF\xD8\xFF"},
    {Signature::png, "\x89PNG"},
    {Signature::gif, "GIF87a"},
    {Signature::gif, "GIF89a"},
    {Signature::webp, "WEBPVP8", 8},
    {Signature::heif, "ftyphei", 4},
    {Signature::heif, "ftyphev", 4},
    {Signature::heif, "ftypmif1", 4},
    {Signature::heif, "ftypmsf1", 4},
    {Signature::heif, "ftypavif", 4},
    {Signature::heif, "ftypavis", 4},
    {Signature::tiff, "II*\0"sv},
    {Signature::tiff, "MM\0*"sv},
    {Signature::tiff, "II+\0"sv},
    {Signature::tiff, "MM\0+"sv},
    {Signature::raw, "ftypcrx ", 4},
    {Signature::raw, "HEAPCCDR", 6},
    {Signature::raw, "FUJIFILMCCD-RAW"},
    {Signature::raw, "IIRO\x08"},
    {Signature::raw, "IIRS\x08"},
    {Signature::raw, "MMOR\0"sv},
    {Signature::raw, "IIU\0"sv},
    {Signature::raw, "\0MRM"sv},
    {Signature::pdf, "%PDF-"},
    // These may hold a film uncompressed, which FFmpeg would find in them.
    {Signature::foreign, "PK\3\4"},
    {Signature::foreign, "Rar!\x1A"},
    {Signature::foreign, "7z\xBC\xAF"},
    {Signature::foreign, "\x1F\x8B\x08"},
    {Signature::foreign, "\xFD\x37zXZ"},
    {Signature::foreign, "ustar\0"sv, 257},
    {Signature::foreign, "ustar  \0"sv, 257},
    {Signature::foreign, "\xD0\xCF\x11\xE0"},
    {Signature::foreign, "\177ELF"},
    {Signature::foreign, "MZ\x90"},
    {Signature::foreign, "SQLite format 3\0"sv},
});

constexpr auto promises = std::to_array<std::pair<Promise, std::string_view>>({
    {Promise::video,
     ".mp4 .m4v .mov .mkv .webm .avi .wmv .flv .mpg .mpeg .m2ts .mts .ts .vob .3gp .mxf .ogv .rmvb .dv "},
    {Promise::sound, ".mp3 .m4a .m4b .aac .wav .flac .ogg .oga .opus .wma .aif .aiff .amr .ape .mka .ac3 .caf "},
    {Promise::picture, ".jpg .jpeg .jpe .png .gif .webp .heic .heif .hif .avif .tif .tiff "},
    {Promise::raw, ".dng .cr2 .cr3 .crw .nef .nrw .arw .sr2 .srf .raf .orf .rw2 .rwl .pef .srw .mrw .3fr .iiq .erf "},
    {Promise::pdf, ".pdf "},
    {Promise::text, ".txt .text "},
    {Promise::markdown, ".md .markdown .mdown .mkd "},
    {Promise::subtitles, ".srt .vtt .ass .ssa "},
    {Promise::xmp, ".xmp "},
});

}  // namespace

std::string head_of(const std::filesystem::path& file) {
  const auto name = file.filename().string();
  // Opening a pipe would wait for ever.
  if (std::error_code ignored; std::filesystem::is_other(file, ignored)) {
    throw Error{Fault::bad_input, "{} is not a plain file", name};
  }
  std::string head(4096, '\0');
  std::ifstream stream{file, std::ios::binary};
  if (!stream || stream.read(head.data(), std::ssize(head)).bad()) {
    throw Error{Fault::bad_input, "cannot read {}: {}", name, std::generic_category().message(errno)};
  }
  head.resize(stream.gcount());
  if (head.empty()) throw Error{Fault::bad_input, "{} is empty", name};
  return head;
}

Signature signature_of(std::string_view head) {
  const auto* found = std::ranges::find_if(marks, [&](const Mark& mark) {
    return head.size() > mark.offset && head.substr(mark.offset).starts_with(mark.bytes);
  });
  return found != marks.end() ? found->signature : Signature::unknown;
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return text;
}

std::string extension_of(const std::filesystem::path& file) { return lower_case(file.extension().string()); }

Promise promise_of(const std::filesystem::path& file) {
  if (!file.has_extension()) return Promise::nothing;
  const auto listed = extension_of(file) + ' ';
  const auto* found = std::ranges::find_if(promises, [&](const auto& each) { return each.second.contains(listed); });
  return found != promises.end() ? found->first : Promise::nothing;
}

}  // namespace pinakes::decode
