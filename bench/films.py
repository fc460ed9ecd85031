"""Makes films from labelled videos, photos and speech."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from .trial import Json

SAMPLE_RATE = 16_000
SLIDE_SECONDS = 3
RAW_SOUND = ["-f", "s16le", "-ac", "1", "-ar", str(SAMPLE_RATE)]
ENCODING = ["-pix_fmt", "yuv420p", "-b:v", "3M"]


def ffmpeg(*args: str | Path, feed: bytes = b"") -> bytes:
    return subprocess.run(
        ["ffmpeg", "-v", "error", *map(str, args)], input=feed, stdout=subprocess.PIPE, check=True
    ).stdout


def dub(video: Path, clips: list[Json], out: Path, height: int = 720) -> list[Json]:
    """Writes the video, voiced by the clips that fit; takes those from the list and returns them, timed."""
    probe = ["ffprobe", "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0", str(video)]
    room = float(subprocess.check_output(probe)) * SAMPLE_RATE * 2
    sound, spoken = bytes(SAMPLE_RATE), []
    for clip in list(clips):
        samples = ffmpeg("-i", clip["path"], *RAW_SOUND, "-")
        if len(sound) + len(samples) <= room:
            start, end = (n / 2 / SAMPLE_RATE for n in (len(sound), len(sound) + len(samples)))
            spoken.append({"text": clip["text"], "start": start, "end": end})
            sound += samples + bytes(SAMPLE_RATE)
            clips.remove(clip)
    inputs = ["-i", str(video), *RAW_SOUND, "-i", "-", "-map", "0:v:0", "-map", "1:a"]
    ffmpeg(*inputs, "-vf", f"scale=-2:{height},setpts=PTS-STARTPTS", *ENCODING, "-ar", "48000", out, feed=sound)
    return spoken


def slideshow(photos: list[Json], out: Path) -> None:
    """Each photo as one slowly panning shot."""
    shot = "scale=1344:756:force_original_aspect_ratio=decrease,pad=1344:756:-1:-1,setsar=1,crop=1280:720:20*t:18"
    inputs = [arg for row in photos for arg in ("-loop", "1", "-t", str(SLIDE_SECONDS), "-i", row["path"])]
    graph = "".join(f"[{i}]{shot}[s{i}];" for i in range(len(photos))) + "".join(f"[s{i}]" for i in range(len(photos)))
    ffmpeg(*inputs, "-filter_complex", f"{graph}concat={len(photos)}", *ENCODING, out)


class Shot(NamedTuple):
    photo: Json
    start: float
    length: float


class Caption(NamedTuple):
    text: str
    start: float
    length: float


def shoot(shots: list[Shot], captions: list[Caption], out: Path, height: int, rate: int) -> None:
    """Each photo fills the frame while the camera tilts down it, with grain and burnt-in captions."""
    width = height * 16 // 9
    graph = "".join(
        f"[{i}]scale={width}:{height}:force_original_aspect_ratio=increase,setsar=1,format=yuv420p,"
        f"loop=-1:1,setpts=N/{rate}/TB,trim=duration={shot.length},"
        f"crop={width}:{height}:y=(ih-oh)*(0.5+(t-{shot.length / 2})/20)[s{i}];"
        for i, shot in enumerate(shots)
    )
    graph += "".join(f"[s{i}]" for i in range(len(shots))) + f"concat={len(shots)},fps={rate},noise=c0s=4:c0f=t"
    for text, start, length in captions:
        graph += f",drawtext=text={text}:fontsize=h/18:fontcolor=white:borderw=3:x=(w-tw)/2:y=0.87*h"
        graph += f":enable='between(t,{start},{start + length})'"
    inputs = [str(arg) for shot in shots for arg in ("-framerate", rate, "-i", shot.photo["path"])]
    ffmpeg(*inputs, "-filter_complex", graph, "-preset", "veryfast", *ENCODING, out)
