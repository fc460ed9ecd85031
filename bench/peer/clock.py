"""Working time: wall time without imports and model loading, split by stage."""

import functools
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
LOADING = "loading"

_seconds: defaultdict[str, float] = defaultdict(float)
_stages = ["other"]
_since = time.perf_counter()


def _charge() -> None:
    global _since
    now = time.perf_counter()
    _seconds[LOADING if LOADING in _stages else _stages[-1]] += now - _since
    _since = now


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Charges the time inside to `name`, less that of the stages nested in it. Also a decorator."""
    _charge()
    _stages.append(name)
    try:
        yield
    finally:
        _charge()
        _stages.pop()


def loader(load: Callable[[], T]) -> Callable[[], T]:
    """Runs a function once, off the clock."""
    return functools.cache(stage(LOADING)(load))


def report() -> None:
    _charge()
    print("stages:", *(f"{name}={seconds:.2f}" for name, seconds in _seconds.items()), file=sys.stderr)
    print(f"work_seconds={sum(_seconds.values()) - _seconds[LOADING]:.3f}", file=sys.stderr)
