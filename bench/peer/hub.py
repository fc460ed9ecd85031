"""Where the models come from, and how torch runs them."""

import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from huggingface_hub import snapshot_download

if TYPE_CHECKING:
    import torch

Model = TypeVar("Model", bound="torch.nn.Module")

CACHE = Path(os.environ["PINAKES_PEER_CACHE"])
THREADS = len(os.sched_getaffinity(0))


def folder(name: str) -> str:
    """A model's local folder; the hub is asked only for one that is not here yet."""
    files = ["*.json", "*.txt", "*.model", "model.safetensors"]
    fetch = functools.partial(snapshot_download, name, allow_patterns=files)
    try:
        path = fetch(local_files_only=True)
    except FileNotFoundError:
        return fetch()
    return path if Path(path, "model.safetensors").exists() else fetch()


def fastest(model: Model, *, int8: bool = True) -> Model:
    """bfloat16 where the CPU has it natively; else dynamic int8 for the models that bear it, or float32."""
    import torch

    info = Path("/proc/cpuinfo")
    if info.exists() and {"avx512_bf16", "amx_bf16", "bf16"} & set(info.read_text().split()):
        return model.to(torch.bfloat16)
    if int8:
        linear = {torch.nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
        return torch.ao.quantization.quantize_dynamic(model, linear, inplace=True)
    return model
