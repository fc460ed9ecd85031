"""The command line. Output is JSON lines, with or without --json."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from . import clock

with clock.stage(clock.LOADING):
    from .files import Json
    from .library import Library


def parse() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--library", type=Path, metavar="DIR")
    shared.add_argument("--json", action="store_true")
    parser = argparse.ArgumentParser("peer", description=__doc__, parents=[shared])
    commands = parser.add_subparsers(dest="command", required=True)
    for run in (add, show, search):
        command = commands.add_parser(run.__name__, parents=[shared], help=run.__doc__)
        command.set_defaults(run=run)
        if run is add:
            command.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        elif run is show:
            command.add_argument("--all", action="store_true", required=True)
        else:
            source = command.add_mutually_exclusive_group(required=True)
            source.add_argument("query", nargs="?")
            source.add_argument("--batch", type=Path, metavar="FILE")
            command.add_argument("--limit", type=int, default=10, metavar="N")
    return parser.parse_args()


def emit(objects: Iterable[Json], *, without: str = "") -> None:
    for item in objects:
        print(json.dumps({key: value for key, value in item.items() if key != without}, ensure_ascii=False))


def queries(args: argparse.Namespace) -> list[str]:
    if args.batch is None:
        return [args.query]
    with args.batch.open(encoding="utf-8-sig") as lines:
        return [line.rstrip("\n") for line in lines]


def add(args: argparse.Namespace) -> bool:
    """Catalogue files and folders."""
    with clock.stage(clock.LOADING):
        from . import ingest
    records = ingest.add(Library(args.library, create=True), args.paths)
    emit(records, without="findings")
    return any(record["state"] == "failed" for record in records)


def show(args: argparse.Namespace) -> None:
    """Show records with their findings."""
    emit(Library(args.library).records())


def search(args: argparse.Namespace) -> None:
    """Find moments and pages."""
    library, asked = Library(args.library), queries(args)
    with clock.stage(clock.LOADING):
        from .index import Index
    found = Index(library).search(asked, args.limit)
    emit({"query": query, "hits": hits} for query, hits in zip(asked, found, strict=True))


def main() -> int:
    args = parse()
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    try:
        return int(bool(args.run(args)))
    except OSError as error:
        print(f"peer: {error}", file=sys.stderr)
        return 1
    finally:
        clock.report()


sys.exit(main())
