"""Suites on a film unlike those of `footage`: 1080p, long shots with cutaways, captions, and two languages at once."""

import os
import random
import re
from pathlib import Path
from unittest import mock

from .films import Caption, Shot, dub, ffmpeg, shoot
from .measures import error_rate, f1, mean, squeeze
from .media import labelled, said
from .scale import alone
from .trial import Figures, Json, Trial, findings

HEIGHT, RATE = 1080, 25
LONG_SHOTS = 10

Sighting = tuple[float, Json]


def film(trial: Trial, out: Path) -> tuple[list[Shot], list[Caption]]:
    """Every third shot is followed by a cutaway of under a second. Captions last from 0.6 to 3 s."""
    chance = random.Random(1)
    photos = labelled(trial, "photos-coco")
    # `footage` has every fifth photo.
    photos = chance.sample([row for i, row in enumerate(photos) if i % 5], 2 * LONG_SHOTS)
    shots: list[Shot] = []
    captions: list[Caption] = []
    time = 0.0
    for i in range(LONG_SHOTS):
        for length in [chance.randint(30, 60) / 5] + [chance.randint(2, 4) / 5] * (i % 3 == 0):
            shots.append(Shot(photos.pop(), time, length))
            time += length
    start = 1.0
    while start < time - 4:
        words = re.findall(r"[a-z]+", chance.choice(shots).photo["captions_en"][0].lower())[:5]
        captions.append(Caption(f"{len(captions) + 10} {' '.join(words)}", start, chance.randint(3, 15) / 5))
        start += captions[-1].length + chance.randint(2, 20) / 5
    shoot(shots, captions, out, HEIGHT, RATE)
    return shots, captions


def found(shots: list[Shot], captions: list[Caption], sightings: list[Sighting]) -> Figures:
    """Judges findings, each with the time at which it was seen."""

    def shot_at(time: float) -> int:
        return sum(shot.start <= time + 0.01 for shot in shots) - 1

    wanted = {(i, thing["label"]) for i, shot in enumerate(shots) for thing in shot.photo["objects"]}
    seen = {(shot_at(time), finding["text"]) for time, finding in sightings if finding["type"] == "object"}
    read = squeeze("".join(finding["text"] for _, finding in sightings if finding["type"] == "screen_text"))
    return {
        "shots_seen": len({shot_at(time) for time, _ in sightings}) / len(shots),
        "objects_found": len(wanted & seen) / len(wanted),
        "object_f1": f1(len(wanted & seen), len(seen), len(wanted)),
        "captions_read": mean(squeeze(caption.text) in read for caption in captions),
    }


def sightings_in(record: Json) -> list[Sighting]:
    return [(finding["at"]["start"], finding) for finding in findings(record, "object", "scene", "screen_text")]


def documentary(trial: Trial) -> Figures:
    shots, captions = film(trial, trial.scratch / "silent.mp4")
    english, chinese = labelled(trial, "speech-en")[::-1], labelled(trial, "speech-zh")[::-1]
    voices = [clip for i in range(0, 20, 2) for clip in english[i : i + 2] + chinese[i : i + 2]]
    spoken = dub(trial.scratch / "silent.mp4", voices, trial.folder("in") / "film.mp4", HEIGHT)
    record = trial.catalogue("in")["film.mp4"]
    speech_error = error_rate([(" ".join(clip["text"] for clip in spoken), said(record))])
    return found(shots, captions, sightings_in(record)) | {"speech_error": speech_error}


def sampling(trial: Trial) -> Figures:
    """Our choice of frames, against the same models on the frame in the middle of each second."""
    video = trial.folder("film") / "film.mp4"
    shots, captions = film(trial, video)
    ours, regular = alone(trial), alone(trial)
    with mock.patch.dict(os.environ, PINAKES_LOG="debug"):
        ours.add("film")
    [runs] = re.findall(r"runs: (\d+) of the picture", (trial.scratch / "stderr").read_text())
    [record] = trial.run("film", "show", "--all", timed=False)

    each_second = f"select='eq(mod(n,{RATE}),{RATE // 2})'"
    ffmpeg("-i", video, "-vf", each_second, "-fps_mode", "passthrough", "-q:v", "2", trial.folder("frames") / "%d.jpg")
    stills = regular.catalogue("frames")
    seen = [(int(Path(name).stem) - 0.52, finding) for name, still in stills.items() for finding in still["findings"]]
    return (
        {"mean_shot_seconds": mean(shot.length for shot in shots), "runs_a_second": int(runs) / len(stills)}
        | {"time_share": ours.seconds / regular.seconds}
        | found(shots, captions, sightings_in(record))
        | {f"regular_{name}": value for name, value in found(shots, captions, seen).items()}
    )


SUITES = {suite.__name__: suite for suite in (documentary, sampling)}
