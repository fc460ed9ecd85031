from pathlib import Path

from program import ffmpeg, found

VOICE = Path(__file__).parents[1] / "analyse/speech/two_languages.opus"


def test_what_is_said_in_a_film_is_found_at_its_second_from_the_other_language(pinakes, files):
    """The stream's clock starts at 100 s, and the voice 3 s after the picture."""
    inputs = ["-f", "lavfi", "-i", "color=gray:320x180:d=18", "-itsoffset", 3, "-i", VOICE]
    ffmpeg(*inputs, "-c:a", "aac", "-output_ts_offset", 100, files / "news.ts")
    pinakes.settings = {"PINAKES_MODEL_SPEECH": "openai/whisper-small"}
    pinakes.json("add", files)

    hit = pinakes.hits("明天的天气很冷")[0]
    assert hit["text"] == "Tomorrow the weather will be cold and windy."
    assert abs(hit["at"]["start"] - 14.4) < 0.5
    assert {sentence["language"] for sentence in found(pinakes.record(hit["id"]), "speech")} == {"en", "es"}
