"""Makes films from labelled videos, photos and speech."""

import subprocess
from pathlib import Path

from .trial import Json

SAMPLE_RATE = 16_000
SLIDE_SECONDS = 3
RAW_SOUND = ["-f", "s16le", "-ac", "1", "-ar", str(SAMPLE_RATE)]
ENCODING = ["-pix_fmt", "yuv420p", "-b:v", "3M"]


def ffmpeg(*args: str | Path, feed: bytes = b"") -> bytes:
    return subprocess.run(
        ["ffmpeg", "-v", "error", *map(str, args)], input=feed, stdout=subprocess.PIPE, check=True
    ).stdout


def dub(video: Path, clips: list[Json], out: Path) -> list[Json]:
    """Writes the video at 720p, voiced by the clips that fit; takes those from the list and returns them, timed."""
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
    ffmpeg(*inputs, "-vf", "scale=-2:720,setpts=PTS-STARTPTS", *ENCODING, "-ar", "48000", out, feed=sound)
    return spoken


def slideshow(photos: list[Json], out: Path) -> None:
    """Each photo as one slowly panning shot."""
    shot = "scale=1344:756:force_original_aspect_ratio=decrease,pad=1344:756:-1:-1,setsar=1,crop=1280:720:20*t:18"
    inputs = [arg for row in photos for arg in ("-loop", "1", "-t", str(SLIDE_SECONDS), "-i", row["path"])]
    graph = "".join(f"[{i}]{shot}[s{i}];" for i in range(len(photos))) + "".join(f"[s{i}]" for i in range(len(photos)))
    ffmpeg(*inputs, "-filter_complex", f"{graph}concat={len(photos)}", *ENCODING, out)
