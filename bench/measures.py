"""The usual measures, on plain values."""

import re
import unicodedata
from collections.abc import Iterable, Sequence


def mean(values: Iterable[float]) -> float:
    values = list(values)
    return sum(values) / len(values) if values else 0.0


def f1(right: int, found: int, wanted: int) -> float:
    return 2 * right / (found + wanted) if found + wanted else 0.0


def squeeze(text: str) -> str:
    """Text as it is compared: NFKC, one case, no white space or table rules."""
    return re.sub(r"[\s|]", "", unicodedata.normalize("NFKC", text).casefold())


def spoken_units(text: str) -> list[str]:
    """English words and Chinese characters, without punctuation."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("'", "").replace("\u2019", "")
    return re.findall(r"[\u3400-\u9fff]|[a-z0-9]+", plain)


def edit_distance(a: Sequence[str], b: Sequence[str]) -> int:
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        diagonal, row[0] = row[0], i
        for j, y in enumerate(b, 1):
            diagonal, row[j] = row[j], min(row[j] + 1, row[j - 1] + 1, diagonal + (x != y))
    return row[-1]


def error_rate(pairs: Iterable[tuple[str, str]]) -> float:
    """Word error rate for English and character error rate for Chinese, over (truth, heard) pairs."""
    units = [(spoken_units(truth), spoken_units(heard)) for truth, heard in pairs]
    return sum(edit_distance(*pair) for pair in units) / sum(len(truth) for truth, _ in units)


def overlap_of_boxes(a: Sequence[float], b: Sequence[float]) -> float:
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    shared = max(width, 0) * max(height, 0)
    return shared / (a[2] * a[3] + b[2] * b[3] - shared) if shared else 0.0
