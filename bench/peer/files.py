"""Finding input files, telling their kind and decoding plain text."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

Json = dict[str, Any]

_SUFFIXES = {
    "video": "mp4 m4v mov mkv webm avi mpg mpeg mts m2ts wmv flv mxf 3gp",
    "audio": "wav flac mp3 m4a aac ogg opus wma aiff",
    "picture": "jpg jpeg png gif bmp tif tiff webp heic heif avif",
}
_KINDS = {f".{suffix}": kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}


def kind_of(path: Path) -> str:
    return _KINDS.get(path.suffix.lower(), "document")


def walk(paths: Iterable[Path]) -> list[Path]:
    found = (sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path] for path in paths)
    return list(dict.fromkeys(file.absolute() for files in found for file in files))


def read_plain(path: Path) -> str:
    """The decoded file as it stands: line ends kept, byte-order mark dropped."""
    data = path.read_bytes()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        guess = from_bytes(data).best()
        return str(guess).removeprefix("\ufeff") if guess else data.decode("latin-1")
