import random

import pytest
import torch
from stand_ins import TEXTS, publish, randomise, worst_cosine
from transformers import AutoConfig, AutoModel, AutoTokenizer

MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
E5 = "intfloat/e5-small-v2"
XLM_R = "FacebookAI/xlm-roberta-base"


def states(model, tokenizer, text):
    return model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0]


@pytest.mark.parametrize("name", [MINILM, XLM_R, E5, "google-bert/bert-base-multilingual-cased", "dslim/bert-base-NER"])
def test_token_ids(ours, name):
    draw = random.Random(0)
    characters = "".join(TEXTS) + "\t\n\u3000\u00a0#$^～İß"
    texts = TEXTS + ["x" * 150, ""] + ["".join(draw.choices(characters, k=draw.randint(1, 90))) for _ in range(500)]

    assert (
        ours("tokens", name, texts)
        == AutoTokenizer.from_pretrained(name)(texts, truncation=True, max_length=64).input_ids
    )


@pytest.mark.parametrize(("name", "prompt"), [(MINILM, ""), (E5, "query: ")])
def test_real_bert_with_mean_pooling(ours, name, prompt):
    model, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    theirs = torch.stack([states(model, tokenizer, prompt + text).mean(0) for text in TEXTS])

    assert worst_cosine(ours("text", name, TEXTS), theirs) > 0.99


def test_xlm_roberta_with_first_token_pooling_as_in_bge_m3(ours, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(XLM_R)
    config = {"model_type": "xlm-roberta", "vocab_size": len(tokenizer), "hidden_size": 96, "num_hidden_layers": 2}
    config |= {"num_attention_heads": 3, "intermediate_size": 256, "type_vocab_size": 1}
    model = randomise(AutoModel.from_config(AutoConfig.for_model(**config)))
    tokenizer.save_pretrained(tmp_path / "model")
    publish(
        tmp_path / "model", model, {"config.json": config, "1_Pooling/config.json": {"pooling_mode_cls_token": True}}
    )
    theirs = torch.stack([states(model, tokenizer, text)[0] for text in TEXTS])

    assert worst_cosine(ours("text", tmp_path / "model", TEXTS), theirs) > 0.98
