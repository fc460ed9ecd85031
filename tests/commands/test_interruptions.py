import json
import os
import random
import signal
import time
from pathlib import Path

import pytest
from program import Program, found, make_film, wait_until


def worker_of(process):
    def children():
        assert process.poll() is None
        return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()

    return int(wait_until(children)[0])


def has_ended(process_id):
    try:
        return "State:\tZ" in Path(f"/proc/{process_id}/status").read_text()
    except OSError:
        return True


def outline(record):
    return [(finding["type"], finding["at"], finding.get("text")) for finding in record["findings"]]


@pytest.fixture(scope="module")
def film(tmp_path_factory, photos):
    """A film of 80 seconds, and its record when nothing interrupts."""
    folder = tmp_path_factory.mktemp("film").resolve()
    pictures = [photos / name for name in ("chelsea.png", "coffee.png", "rocket.jpg", "astronaut.png")]
    make_film(folder / "film.mp4", pictures * 2, seconds=10)
    pinakes = Program(folder / "library")
    pinakes.json("add", folder / "film.mp4")
    return folder / "film.mp4", pinakes.record(folder / "film.mp4")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_carries_on_inside_a_film(pinakes, film, how):
    file, whole = film
    pinakes.run("settings", "script", "simplified")
    process = pinakes.start("add", file, process_group=0)
    worker = worker_of(process)
    wait_until(lambda: found(pinakes.record(file), "shot"))
    if how == signal.SIGINT:
        os.killpg(process.pid, how)  # as a terminal does
    else:
        process.kill()
    process.communicate()
    assert process.returncode == -how
    wait_until(lambda: has_ended(worker))

    partial = pinakes.record(file)
    assert partial["state"] == "analysing"
    assert [job["state"] for job in pinakes.json("jobs")] == ["waiting"]
    first_preview = Path(partial["previews"][0]["path"])
    written = first_preview.stat().st_mtime_ns

    pinakes.json("add", file)
    assert outline(pinakes.record(partial["id"])) == outline(whole)
    assert first_preview.stat().st_mtime_ns == written, "the film was started again"


def write_notes(folder, count):
    for number in range(count):
        (folder / f"{number:03}.txt").write_text(f"Note {number} tells of ship number {number}.")


def assert_each_note_is_there_once(pinakes, count):
    records = pinakes.json("show", "--all")
    assert [[text["text"] for text in record["findings"]] for record in records] == [
        [f"Note {number} tells of ship number {number}."] for number in range(count)
    ]
    assert {record["state"] for record in records} == {"done"}
    assert len(pinakes.hits("--kind", "document", "--limit", "1000")) == count
    assert pinakes.json("jobs") == []


def test_kills_at_random_moments_lose_nothing_and_double_nothing(pinakes, files):
    write_notes(files, 120)
    chance = random.Random(3)
    for _ in range(10):
        process = pinakes.start("add", files)
        time.sleep(chance.uniform(0, 0.7))
        process.kill()
        process.communicate()
    pinakes.json("add", files)
    assert_each_note_is_there_once(pinakes, 120)


def test_add_outlives_its_worker(pinakes, files):
    write_notes(files, 120)
    process = pinakes.start("add", files, "--json", bufsize=0)
    first = process.stdout.readline()
    os.kill(worker_of(process), signal.SIGKILL)
    out, _ = process.communicate()
    assert process.returncode == 0
    assert [json.loads(line)["state"] for line in (first + out).splitlines()] == ["done"] * 120
    assert_each_note_is_there_once(pinakes, 120)


def test_two_adds_share_a_new_library(pinakes, files):
    write_notes(files, 100)
    for process in [pinakes.start("add", files) for _ in range(2)]:
        _, err = process.communicate()
        assert process.returncode == 0, err
    assert_each_note_is_there_once(pinakes, 100)
