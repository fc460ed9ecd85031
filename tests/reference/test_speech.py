import re
import subprocess

import numpy as np
import pytest
from transformers import AutoProcessor, WhisperForConditionalGeneration

SENTENCES = [
    "The boats came back to the harbour before the sun went down.",
    "Please bring three yellow apples and a bottle of water. We will meet at the station on Friday morning.",
]


def spoken(sentence, file):
    subprocess.run(["flite", "-voice", "rms", "-t", sentence, "-o", file], check=True)
    raw = subprocess.check_output(["ffmpeg", "-v", "error", "-i", file, "-ar", "16000", "-f", "f32le", "-"])
    return np.frombuffer(raw, np.float32)


def words_in(text):
    return re.findall(r"\w+", text.lower())


@pytest.mark.parametrize("name", ["openai/whisper-tiny", "openai/whisper-small"])
def test_real_whisper_hears_the_same_words(ours, tmp_path, name):
    sounds = [spoken(sentence, tmp_path / "sound.wav") for sentence in SENTENCES]
    processor = AutoProcessor.from_pretrained(name)
    features = processor(sounds, sampling_rate=16_000, return_tensors="pt").input_features
    tokens = WhisperForConditionalGeneration.from_pretrained(name).generate(features, language="en")

    for words, theirs in zip(
        ours("speech", name, sounds), processor.batch_decode(tokens, skip_special_tokens=True), strict=True
    ):
        pairs = list(zip(words_in("".join(word["text"] for word in words)), words_in(theirs), strict=True))
        # A near tie, such as "bottle" and "battle", may fall either way in eight bits.
        assert sum(a != b for a, b in pairs) <= 1, pairs
        assert {word["language"] for word in words} == {"en"}
