"""Suites for how soon a search answers, and for memory on a long film."""

import dataclasses
import statistics

from .films import Shot, dub, ffmpeg, shoot
from .media import labelled
from .trial import Figures, ProgramFailed, Trial

QUERIES = ["a man in a kitchen", "船 黄昏", "people riding bicycles", "城市的街道", "a cat"]


def alone(trial: Trial) -> Trial:
    """The same program and folders, with a clock of its own."""
    return dataclasses.replace(trial, seconds=0, work_seconds=0, peak_mib=0)


def cold_search(trial: Trial) -> Figures:
    """From starting a new process to its end, start-up included, with the files in the system's page cache."""
    trial.stage("in", (row["path"] for row in labelled(trial, "photos-coco", "speech-en", "speech-zh")))
    alone(trial).add("in")
    seconds = []
    for query in QUERIES * 3:
        search = alone(trial)
        search.run("in", "search", query)
        seconds.append(search.seconds)
    return {"median_seconds": statistics.median(seconds), "worst_seconds": max(seconds)}


def long_film(trial: Trial) -> Figures:
    """One minute of shots and speech, repeated for ten minutes and for three hours."""
    minute = trial.scratch / "minute.mp4"
    shots = [Shot(row, 20 * i, 20) for i, row in enumerate(labelled(trial, "photos-coco")[:3])]
    shoot(shots, [], trial.scratch / "silent.mp4", height=360, rate=15)
    dub(trial.scratch / "silent.mp4", labelled(trial, "speech-en")[:1], minute, height=360)
    figures: Figures = {}
    for name, minutes in ("ten_minutes", 10), ("three_hours", 180):
        ffmpeg("-stream_loop", str(minutes - 1), "-i", minute, "-c", "copy", trial.folder(name) / "film.mp4")
        add = alone(trial)
        if [record["state"] for record in add.run(name, "add", trial.folder(name))] != ["done"]:
            raise ProgramFailed(f"the film of {minutes} minutes was not catalogued")
        figures |= {f"{name}_mib": add.peak_mib, f"{name}_seconds": add.seconds}
    return figures | {"growth": figures["three_hours_mib"] / figures["ten_minutes_mib"]}


SUITES = {suite.__name__: suite for suite in (cold_search, long_film)}
