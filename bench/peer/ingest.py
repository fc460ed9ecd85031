"""`add`: sends each file to its analyser, then indexes them all."""

import hashlib
import importlib
import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from PIL.Image import Image

from . import clock, files, index, text
from .files import Json
from .library import Library


@clock.stage(clock.LOADING)
def _module(name: str) -> ModuleType:
    return importlib.import_module(f".{name}", __package__)


def _new_record(path: Path) -> Json:
    key = hashlib.sha256(bytes(path)).hexdigest()[:12]
    return {"id": key, "path": str(path), "name": path.name, "kind": files.kind_of(path), "findings": []}


@contextmanager
def _attempt(record: Json) -> Iterator[Path]:
    try:
        yield Path(record["path"])
        record["state"] = "done"
    except Exception as error:  # Every parser has its own, and one bad file must not stop the rest
        record |= {"state": "failed", "error": f"{type(error).__name__}: {error}"}
        print(f"{record['path']}: {record['error']}", file=sys.stderr)


def _analyse(path: Path, kind: str) -> Json:
    if kind == "video":
        seen = _module("video").analyse(path)
        return seen | {"findings": seen["findings"] + _module("speech").analyse(path)["findings"]}
    if kind == "audio":
        return _module("speech").analyse(path)
    plain = files.read_plain(path)
    passages = text.passages(plain)
    return {"findings": [{"type": "text", "at": text.place(span), "text": plain[slice(*span)]} for span in passages]}


def _open_pictures(records: list[Json]) -> Iterator[tuple[Json, Image]]:
    for record in records:
        with _attempt(record) as path:
            image, facts = _module("pictures").load(path)
            record |= facts
        if record["state"] == "done":
            yield record, image


def _analyse_pictures(records: list[Json]) -> None:
    vision, opened = _module("vision"), _open_pictures(records)
    while batch := list(itertools.islice(opened, vision.BATCH)):
        for (record, _), findings in zip(batch, vision.describe([image for _, image in batch]), strict=True):
            record["findings"] = findings


def add(library: Library, paths: list[Path]) -> list[Json]:
    records = [_new_record(path) for path in files.walk(paths)]
    if pictures := [record for record in records if record["kind"] == "picture"]:
        _analyse_pictures(pictures)
    for record in records:
        if record["kind"] != "picture":
            with _attempt(record) as path:
                record |= _analyse(path, record["kind"])
        if not record.get("captured"):
            record.pop("captured", None)
    index.update(library, records)
    return records
