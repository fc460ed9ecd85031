import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from huggingface_hub.constants import HF_HUB_CACHE
from PIL import Image


@pytest.fixture(autouse=True)
def _seeded_and_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.fixture
def photos():
    folder = Path(os.environ["PINAKES_TEST_PHOTOS"])
    return [Image.open(folder / name).convert("RGB") for name in ("astronaut.png", "chelsea.png", "coffee.png")]


@pytest.fixture
def ours(tmp_path):
    """Runs our own code on texts, pictures or sound, converting the model afresh."""

    def line(number, given):
        if isinstance(given, str):
            return {"text": given}
        file = tmp_path / f"input-{number}"
        file.write_bytes(given.tobytes())
        return {"file": str(file)} | (
            {} if isinstance(given, np.ndarray) else {"width": given.width, "height": given.height}
        )

    def run(role, model, inputs):
        output = subprocess.check_output(
            [os.environ["PINAKES_REFERENCE_DRIVER"], role, model],
            input="".join(json.dumps(line(*each)) + "\n" for each in enumerate(inputs)).encode(),
            env=os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_HUB_CACHE": HF_HUB_CACHE},
        )
        return [json.loads(answer) for answer in output.splitlines()]

    return run
