"""Measures the quality, time and memory of Pinakes on labelled data, through its command line."""

import argparse
import math
import os
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

from . import documentary, media, scale
from .trial import Figures, ProgramFailed, Trial

HERE = Path(__file__).resolve().parent
PINAKES = [str(HERE.parent / "run")]
SUITES = media.SUITES | documentary.SUITES | scale.SUITES
WITHOUT_PEER = {"sampling", "long_film"}


def run_suite(suite: Callable[[Trial], Figures], program: list[str], data: Path) -> tuple[Figures, Trial]:
    with tempfile.TemporaryDirectory(prefix="pinakes-bench-") as scratch:
        trial = Trial(program, data, Path(scratch))
        return suite(trial), trial


def measure(name: str, programs: list[list[str]], data: Path) -> tuple[Figures, Figures]:
    """A suite's figures for Pinakes, and for the peer if it is among the programs."""
    figures, trial = run_suite(SUITES[name], programs[0], data)
    if trial.seconds:
        figures |= {"seconds": trial.seconds, "peak_mib": trial.peak_mib}
    if len(programs) == 1 or name in WITHOUT_PEER:
        return figures, {}
    rival, peer = run_suite(SUITES[name], programs[1], data)
    if trial.seconds:
        rival |= {"seconds": peer.work_seconds, "peak_mib": peer.peak_mib}
        figures["speedup"] = peer.work_seconds / trial.seconds
    return figures, rival


def report(name: str, figures: Figures, rival: Figures, targets: dict[str, Figures]) -> list[str]:
    """Prints a suite's figures, and returns those that fall short."""
    short = []
    for figure, value in figures.items():
        target = targets.get(figure, {})
        line = f"{name}.{figure}".ljust(34) + f"{value:9.3f}"
        line += f"   peer {rival[figure]:.3f}" if figure in rival else ""
        line += "".join(f"   {bound} {limit}" for bound, limit in target.items())
        if not target.get("min", -math.inf) <= value <= target.get("max", math.inf):
            line += "   SHORT"
            short.append(f"{name}.{figure} {value:.3f}")
        print(line, flush=True)
    return short


def main() -> int:
    parser = argparse.ArgumentParser("./run bench", description=__doc__)
    parser.add_argument("suites", nargs="+", metavar="SUITE", help="all, or: " + ", ".join(SUITES))
    parser.add_argument("--data", type=Path, required=True, metavar="FOLDER", help="laid out as bench/README.md says")
    parser.add_argument(
        "--peer",
        action="store_true",
        help="run the peer too. `speedup` is its working time, start-up left out, over the whole time of Pinakes",
    )
    args = parser.parse_args()
    names = list(SUITES) if args.suites == ["all"] else args.suites
    if unknown := set(names) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    if not args.data.is_dir():
        parser.error(f"there is no folder {args.data}")
    targets = tomllib.loads((HERE / "targets.toml").read_text())
    programs = [PINAKES]
    if args.peer:
        programs.append([os.environ["PINAKES_PEER_PYTHON"], "-P", "-m", "bench.peer"])

    try:
        for program in programs:
            run_suite(media.warm_up, program, args.data)
    except (ProgramFailed, OSError) as failure:
        print(f"the benchmark cannot start: {failure}")
        return 1

    short: list[str] = []
    unmeasured: list[str] = []
    for name in names:
        try:
            figures, rival = measure(name, programs, args.data)
        except (ProgramFailed, OSError, KeyError, TypeError) as failure:  # the last two: a reply lacks a field
            print(f"{name}: {failure!r}", flush=True)
            short.append(f"{name} did not run")
            continue
        short += report(name, figures, rival, targets.get(name, {}))
        unmeasured += [f"{name}.{figure}" for figure in targets.get(name, {}) if figure not in figures]
    if unmeasured:
        print("not measured: " + ", ".join(unmeasured))
    print("short: " + ", ".join(short) if short else "every measured target is met")
    return bool(short)


if __name__ == "__main__":
    sys.exit(main())
