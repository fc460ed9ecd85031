"""Sentences, passages and index terms, for English and Chinese."""

import functools
import re
import unicodedata
from collections.abc import Iterator

import Stemmer
from bm25s.stopwords import STOPWORDS_EN_PLUS
from opencc import OpenCC

from . import clock

Span = tuple[int, int]

PASSAGE_BYTES = 1000  # about 170 English words or 330 Chinese characters
HAN = "\u3400-\u9fff"

_SENTENCE_END = re.compile(r"(?<!\b[A-Z])[.!?][\"')\]”’]*\s+|[。！？]+[”’」』）]*\s*|\n\s*\n\s*|\f")
_TOKEN = re.compile(rf"([{HAN}]+)|([^\W_{HAN}]+)")
_HAN = re.compile(f"[{HAN}]")
_STOPWORDS = frozenset(STOPWORDS_EN_PLUS)
_stem = Stemmer.Stemmer("english").stemWord


@clock.loader
def _converter() -> OpenCC:
    return OpenCC("t2s")


@functools.cache
def _simplified(character: str) -> str:
    return _converter().convert(character)[0]


def simplify(text: str) -> str:
    """Traditional characters to simplified, one for one, so that offsets hold."""
    return _HAN.sub(lambda match: _simplified(match[0]), text)


def terms(text: str) -> list[str]:
    """Stemmed words, and Chinese characters singly and in pairs."""
    found = []
    for han, word in _TOKEN.findall(simplify(unicodedata.normalize("NFKC", text)).lower()):
        if han:
            found += [*han, *(han[i : i + 2] for i in range(len(han) - 1))]
        elif word not in _STOPWORDS:
            found.append(_stem(word))
    return found


def sentences(text: str) -> Iterator[Span]:
    """Spans without the white space around them. Text that never ends a sentence is cut at a line or a word."""
    start = 0
    for stop in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        while start < stop:
            piece = text[start : min(stop, start + PASSAGE_BYTES)]
            if start + len(piece) < stop:
                piece = piece[: piece.rfind("\n") + 1 or piece.rfind(" ") + 1 or None]
            if piece.strip():
                yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
            start += len(piece)


def passages(text: str) -> list[Span]:
    """Whole sentences, packed into passages of about equal size."""
    size = len(text.encode())
    target = size / (size // PASSAGE_BYTES + 1)
    spans: list[Span] = []
    for start, end in sentences(text):
        if spans and len(text[spans[-1][0] : (start + end) // 2].encode()) <= target * 1.1:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def place(span: Span) -> dict[str, int]:
    return {"offset": int(span[0]), "length": int(span[1] - span[0])}
