"""One program under test: gives it inputs under neutral names, runs it and times it."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Figures = dict[str, float]
DEADLINE_SECONDS = 6 * 3600  # for one command


class ProgramFailed(Exception):
    pass


def neutral_name(key: str, suffix: str) -> str:
    """Original names give labels away, as in `chinese_subtitles.mp4`."""
    return hashlib.sha256(key.encode()).hexdigest()[:12] + suffix


def resident_mib(process: Path) -> float:
    """Of a process under /proc and all its descendants."""
    try:
        pages = int((process / "statm").read_text().split()[1])
        children = [pid for file in process.glob("task/*/children") for pid in file.read_text().split()]
    except OSError:  # it has just ended
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(resident_mib(process.parent / pid) for pid in children)


def watch(child: subprocess.Popen[bytes]) -> float:
    """Waits for a process to end, and returns the most memory that it was seen to hold."""
    peak, deadline = 0.0, time.monotonic() + DEADLINE_SECONDS
    # Waiting with a timeout would poll, and so add to the time of a short command.
    waiter = threading.Thread(target=child.wait)
    waiter.start()
    while waiter.is_alive():
        peak = max(peak, resident_mib(Path("/proc", str(child.pid))))
        if time.monotonic() > deadline:
            child.kill()
        waiter.join(0.1)
    return peak


@dataclass
class Trial:
    program: list[str]
    data: Path
    scratch: Path
    seconds: float = 0
    work_seconds: float = 0
    peak_mib: float = 0

    def rows(self, path: str) -> list[Json]:
        with (self.data / path).open(encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]

    def folder(self, name: str) -> Path:
        path = self.scratch / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def stage(self, folder: str, files: Iterable[Path]) -> dict[Path, str]:
        """Copies files into a scratch folder, and returns the name that each got."""
        names = {file: neutral_name(str(file.relative_to(self.data)), file.suffix) for file in files}
        for file, name in names.items():
            shutil.copyfile(file, self.folder(folder) / name)
        return names

    def run(self, folder: str, *args: str | Path, timed: bool = True) -> list[Json]:
        """Runs a command on the library that belongs to a scratch folder."""
        command = [*self.program, "--library", str(self.scratch / f"{folder}.library"), "--json", *map(str, args)]
        out, err = self.scratch / "stdout", self.scratch / "stderr"
        started = time.perf_counter()
        with out.open("wb") as stdout, err.open("wb") as stderr:
            child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
            peak_mib = watch(child)
        messages = err.read_text(errors="replace")
        if timed:
            self.seconds += time.perf_counter() - started
            self.work_seconds += sum(map(float, re.findall(r"^work_seconds=([\d.]+)", messages, re.MULTILINE)))
            self.peak_mib = max(self.peak_mib, peak_mib)
        if child.returncode not in (0, 1) or (child.returncode == 1 and not out.stat().st_size):
            raise ProgramFailed(f"`{args[0]}` ended with status {child.returncode}: {messages[-400:].strip()}")
        try:
            return [json.loads(line) for line in out.read_bytes().splitlines()]
        except ValueError as error:
            raise ProgramFailed(f"`{args[0]}` printed a line that is not JSON: {error}") from error

    def add(self, folder: str) -> None:
        self.run(folder, "add", self.folder(folder))

    def catalogue(self, folder: str) -> dict[str, Json]:
        """Adds a scratch folder, and returns its records by their path inside it."""
        self.add(folder)
        records = self.run(folder, "show", "--all", timed=False)
        return {os.path.relpath(record["path"], self.folder(folder)): record for record in records}

    def batch(self, folder: str, command: str, queries: list[str], *args: str, timed: bool = True) -> list[Json]:
        file = self.scratch / "queries.txt"
        file.write_text("".join(" ".join(query.split()) + "\n" for query in queries), encoding="utf-8")
        replies = self.run(folder, command, "--batch", file, *args, timed=timed)
        if len(replies) != len(queries):
            raise ProgramFailed(f"`{command}` gave {len(replies)} replies to {len(queries)} queries")
        return replies


def findings(record: Json | None, *types: str) -> list[Json]:
    return [finding for finding in (record or {}).get("findings", []) if finding["type"] in types]
