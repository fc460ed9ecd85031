"""Models of a real architecture with random weights, and the measure of agreement."""

import json
import re

import torch
from safetensors.torch import save_file

TEXTS = [
    "A boat at dusk.",
    "黄昏时分，整个城市的天际线",
    "繁體中文 and English, mixed: Café naïve ＡＢＣ①㈱ 3.14 o'clock 😀",
    "こんにちは 한국어 Привет 𒀀𒀁",
    "the quick brown fox 跳过了 the lazy dog, " * 4 + "again",
]


def randomise(model):
    """A new model's biases are zero and its norms one, which would hide a mistake in either."""
    for name, weights in model.named_parameters():
        if "norm" in name.lower() and name.endswith("weight"):
            weights.normal_(1, 0.2)
        elif weights.ndim == 1:
            weights.normal_(0, 0.2)
        elif name.endswith("probe"):
            weights.normal_(0, 1)
        elif re.search(r"(word|token|token_type|position)_embedding", name):
            weights.normal_(0, 0.5)
        else:
            weights.normal_(0, weights[0].numel() ** -0.5)
    return model.eval()


def publish(folder, model, files):
    """Writes the weights, and only the settings given: a published config leaves out what has its default value."""
    folder.mkdir(exist_ok=True)
    save_file(model.state_dict(), folder / "model.safetensors", {"format": "pt"})
    for name, settings in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(settings))


def worst_cosine(ours, theirs):
    """After taking away what all of the vectors share, so that only the input's effect counts."""
    theirs = torch.nn.functional.normalize(theirs, dim=-1)
    shared = theirs.mean(0)
    cosine = torch.cosine_similarity(torch.tensor(ours) - shared, theirs - shared).min().item()
    print(f"worst cosine {cosine:.5f}")
    return cosine
