import os
import shutil
from pathlib import Path

import pytest
from program import Program, Stocked, make_film


@pytest.fixture
def pinakes(tmp_path):
    return Program(tmp_path / "library")


@pytest.fixture
def files(tmp_path):
    folder = tmp_path.resolve() / "files"
    folder.mkdir()
    return folder


@pytest.fixture(scope="session")
def photos():
    return Path(os.environ["PINAKES_TEST_PHOTOS"])


@pytest.fixture(scope="session")
def stocked(tmp_path_factory, photos):
    """One library of every kind of file, for tests that only read."""
    root = tmp_path_factory.mktemp("stocked").resolve()
    notes, media = root / "notes", root / "media"
    notes.mkdir()
    media.mkdir()
    (notes / "天际线.md").write_text("# 规划\n\n黄昏时分，城市的天际线控制高度为一百八十米。\n", encoding="utf-8")
    (notes / "bread.txt").write_text("Knead the dough, let it rise, and bake the loaf in a hot oven.\n")
    os.utime(notes / "bread.txt", (1_000_000_000, 1_000_000_000))  # September 2001
    shutil.copy(photos / "chelsea.png", media / "one.png")
    shutil.copy(photos / "coffee.png", media / "two.png")
    make_film(media / "film.mp4", [photos / "rocket.jpg", photos / "astronaut.png"], seconds=4)
    (media / "film.srt").write_text("1\n00:00:05,000 --> 00:00:07,000\nThe commander reports to mission control.\n")
    program = Program(root / "library")
    program.json("add", "--collection", "notes", notes)
    program.json("add", media)
    return Stocked(program, notes, media)
