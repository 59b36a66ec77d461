"""Small models of other architectures, with random weights."""

import shutil

import numpy as np
import pytest
import torch
import transformers

from ownhand.errors import ModelError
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


@pytest.fixture
def saved(model_folders, tmp_path):
    def save(architecture, **options):
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(architecture, **SIZES, **options)
        plain = transformers.AutoModelForCausalLM.from_config(config).eval()
        for name, weight in plain.named_parameters():
            weight.data += 0.3 * torch.randn_like(weight) * name.endswith("bias")
        plain.save_pretrained(tmp_path, max_shard_size="1MB")
        shutil.copy(model_folders["suggest"] / "tokenizer.json", tmp_path)
        return plain

    return save


@pytest.mark.parametrize(
    ("architecture", "options", "window"),
    [
        ("llama", {"tie_word_embeddings": True}, 128),
        ("mistral", {"sliding_window": 50}, 50),
        ("qwen2", {}, 128),
    ],
)
def test_it_agrees_with_plain_transformers(saved, tmp_path, architecture, options, window):
    plain, tokens = saved(architecture, **options), list(range(100, 100 + window))
    model = LanguageModel(tmp_path, choose_device("cpu"), dtype=torch.float32)
    model.next_probabilities([*tokens[:30], 7, 8, 9])
    expected = plain(torch.tensor([tokens])).logits[0, -1].log_softmax(0).detach()
    assert model.window == window
    assert np.allclose(np.log(model.next_probabilities(tokens)), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("architecture", "options", "cause"),
    [
        ("gemma2", {}, "not a Llama"),
        ("llama", {"rope_parameters": {"rope_type": "linear", "factor": 2.0}}, "positions"),
    ],
)
def test_a_model_that_it_would_run_wrongly_is_refused(
    saved, tmp_path, architecture, options, cause
):
    saved(architecture, **options)
    with pytest.raises(ModelError) as refusal:
        LanguageModel(tmp_path, choose_device("cpu"))
    assert cause in str(refusal.value.__cause__)
