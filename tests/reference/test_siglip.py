"""SigLIP 2 with random weights, set up as transformers' `convert_siglip_to_hf.py` sets up the published models."""

import json
import random
from pathlib import Path

import pytest
import tokenizers
from PIL import ImageOps
from stand_ins import TEXTS, publish, randomise, worst_cosine
from transformers import AutoImageProcessor, AutoModel, Siglip2Tokenizer, SiglipConfig, SiglipModel

TOWERS = {
    # siglip2-base-patch32-256 but for its depth. Its config gives no width, heads, activation or epsilon.
    "base": ({}, {"image_size": 256, "patch_size": 32}),
    # As in so400m and giant-opt: heads of 72, patches of 14, and towers of two widths.
    "uneven": (
        {"hidden_size": 144, "num_attention_heads": 2, "intermediate_size": 538, "projection_size": 192},
        {"hidden_size": 192, "num_attention_heads": 2, "intermediate_size": 538, "image_size": 224, "patch_size": 14},
    ),
}


@pytest.fixture(scope="module")
def tokenizer():
    """A small vocabulary of Gemma's kind, learnt from the licence, with Gemma's ids for the marks."""
    marks = ["<pad>", "<eos>", "<bos>", "<unk>", "<mask>"]
    learner = tokenizers.Tokenizer(tokenizers.models.BPE())
    learner.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace(prepend_scheme="never")
    lines = [*(Path(__file__).parents[2] / "LICENSE").read_text().lower().splitlines(), *[TEXTS[1]] * 20]
    first = marks + [f"<0x{byte:02X}>" for byte in range(256)]
    learner.train_from_iterator(lines, tokenizers.trainers.BpeTrainer(vocab_size=1200, special_tokens=first))
    learnt = json.loads(learner.to_str())["model"]
    merges = list(map(tuple, learnt["merges"]))
    return Siglip2Tokenizer(learnt["vocab"], merges, add_bos_token=False, add_eos_token=True, padding_side="right")


def test_token_ids(ours, tokenizer, tmp_path):
    tokenizer.save_pretrained(tmp_path / "model")
    draw = random.Random(0)
    words = " ".join(TEXTS).split() + (Path(__file__).parents[2] / "LICENSE").read_text().split()[:200]
    texts = TEXTS + [" ".join(draw.choices(words, k=draw.randint(0, 30))) for _ in range(500)]

    assert ours("tokens", tmp_path / "model", texts) == tokenizer(texts, truncation=True, max_length=64).input_ids


@pytest.mark.parametrize("shape", TOWERS)
def test_both_towers(ours, tokenizer, photos, tmp_path, shape):
    text, vision = TOWERS[shape]
    config = {
        "model_type": "siglip",
        "text_config": {"model_type": "siglip_text_model", "vocab_size": len(tokenizer), "num_hidden_layers": 2} | text,
        "vision_config": {"model_type": "siglip_vision_model", "num_hidden_layers": 2} | vision,
    }
    side = vision["image_size"]
    processing = {
        "image_processor_type": "SiglipImageProcessor",
        "resample": 2,
        "size": {"height": side, "width": side},
    }
    folder = tmp_path / "model"
    tokenizer.save_pretrained(folder)
    publish(
        folder,
        randomise(SiglipModel(SiglipConfig(**config))),
        {"config.json": config, "preprocessor_config.json": processing},
    )
    theirs = AutoModel.from_pretrained(folder)(
        tokenizer(TEXTS, padding="max_length", truncation=True, max_length=64, return_tensors="pt").input_ids,
        AutoImageProcessor.from_pretrained(folder)(photos, return_tensors="pt").pixel_values,
    )

    def vectors(inputs):
        return [answer["vector"] for answer in ours("picture", folder, inputs)]

    assert worst_cosine(vectors(TEXTS), theirs.text_embeds) > 0.99
    assert worst_cosine(vectors(photos), theirs.image_embeds) > 0.97
    # The bound leaves room for eight-bit products, but not for patches in the wrong place.
    assert worst_cosine(vectors(map(ImageOps.mirror, photos)), theirs.image_embeds) < 0.95
