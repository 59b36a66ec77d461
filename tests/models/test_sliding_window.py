"""Small models of other architectures, with random weights and a window of a few tokens."""

import shutil

import numpy as np
import pytest
import torch
import transformers

from ownhand.models.device import choose_device
from ownhand.models.language_model import LanguageModel

SIZES = {
    "vocab_size": 49152,
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 8,
    "max_position_embeddings": 128,
    "initializer_range": 0.4,
    "bos_token_id": 1,
}
MIXED = {"sliding_window": 5, "layer_types": ["sliding_attention", "full_attention"]}


@pytest.mark.parametrize(
    ("architecture", "options"),
    [
        ("mistral", {"sliding_window": 5}),
        ("mistral", {"sliding_window": None}),
        ("gemma2", MIXED),
        ("gemma3_text", MIXED),
        ("gemma3_text", MIXED | {"layer_types": ["sliding_attention"] * 2}),
        ("qwen2", MIXED | {"use_sliding_window": True}),
    ],
)
@torch.inference_mode()
def test_it_agrees_with_plain_transformers(model_folders, tmp_path, architecture, options):
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(architecture, **SIZES, **options)
    plain = transformers.AutoModelForCausalLM.from_config(config).eval()
    plain.save_pretrained(tmp_path)
    shutil.copy(model_folders["suggest"] / "tokenizer.json", tmp_path)
    model = LanguageModel(tmp_path, choose_device("cpu"))

    def expected(tokens):
        return plain(torch.tensor([tokens])).logits[0].log_softmax(1).numpy()

    stem, branches = list(range(100, 140)), [list(range(200, 208)), list(range(300, 303))]
    model.next_probabilities([*stem, 7, 8, 9])
    assert np.allclose(np.log(model.next_probabilities(stem)), expected(stem)[-1], atol=1e-3)
    for tokens, found in zip(branches, model.branch(stem).extend(branches), strict=True):
        assert np.allclose(found, expected(stem + tokens)[len(stem) :], atol=1e-3)
