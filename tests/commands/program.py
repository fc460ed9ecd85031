"""Runs the built program as a user would."""

import json
import os
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
PATIENCE_SECONDS = 900  # a first run downloads the models


@dataclass
class Program:
    library: Path
    settings: dict = field(default_factory=dict)

    def start(self, *args, **options):
        models = {
            "PINAKES_MODEL_SPEECH": "openai/whisper-tiny",
            "PINAKES_MODEL_PICTURE": "google/vit-base-patch16-224",
            "PINAKES_MODEL_OCR": os.environ["PINAKES_TEST_OCR"],
        }
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [BUILD / "pinakes", "--library", self.library, *args]
        return subprocess.Popen(command, env=os.environ | models | self.settings, **streams | options)

    def run(self, *args, status=0):
        """Standard output and standard error, both of which must be UTF-8."""
        process = self.start(*args)
        try:
            out, err = process.communicate(timeout=PATIENCE_SECONDS)
        finally:
            process.kill()
        assert process.returncode == status, err
        return out.decode(), err.decode()

    def json(self, *args, status=0):
        out, _ = self.run(*args, "--json", status=status)
        return [json.loads(line) for line in out.split("\n")[:-1]]

    def hits(self, *args):
        [reply] = self.json("search", *args)
        return reply["hits"]

    def names(self, *args):
        return [hit["name"] for hit in self.hits(*args)]

    def record(self, item):
        [record] = self.json("show", item)
        return record


@dataclass
class Stocked:
    pinakes: Program
    notes: Path
    media: Path


def found(record, kind):
    return [finding for finding in record["findings"] if finding["type"] == kind]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def ffmpeg(*args):
    subprocess.run([BUILD / "env/bin/ffmpeg", "-v", "error", *map(str, args)], check=True)


def make_film(file, pictures, seconds):
    """Each picture is one still shot."""
    inputs = [word for picture in pictures for word in ("-loop", 1, "-framerate", 5, "-t", seconds, "-i", picture)]
    shots = "".join(f"[{i}]scale=320:240,setsar=1,format=yuv420p[s{i}];" for i in range(len(pictures)))
    joined = "".join(f"[s{i}]" for i in range(len(pictures))) + f"concat={len(pictures)}"
    ffmpeg(*inputs, "-filter_complex", shots + joined, "-g", 10, "-movflags", "faststart", file)
