"""Agreement with the CPU, and speed, with no download, no Qt and no parser.

The weights are random, at the real sizes. So revising is timed as the judging of a fixed list of
proposals: no search can reach a meaningful energy with them.
"""

import argparse
import tempfile
import time
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

from ownhand.jobs import run
from ownhand.models.device import Device, choose_device
from ownhand.models.language_model import LanguageModel
from ownhand.models.surprisal import Surprisal
from ownhand.style.panel import Panel
from ownhand.style.views import split_all
from ownhand_resources import ROOT

_LLAMA = (
    *("hidden_size", "intermediate_size", "num_hidden_layers"),
    *("num_attention_heads", "num_key_value_heads"),
)
_T5 = ("d_model", "d_ff", "num_layers", "num_heads", "d_kv")
# SmolLM2-135M with T5 small, and SmolLM2-1.7B with the paper's T5-3B.
_SIZES = {
    "small": ((576, 1536, 30, 9, 3), (512, 2048, 6, 8, 64)),
    "large": ((2048, 8192, 24, 32, 32), (1024, 16384, 24, 32, 128)),
}
_VOCABULARY, _STEPS, _INFILL_TOKENS, _REPEATS = 49152, 32, 4, 3
_MOST_DIFFERENCE = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.gpu")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--size", choices=list(_SIZES), default="small")
    options = parser.parse_args()
    device, (llama, t5) = choose_device(options.device), _SIZES[options.size]
    writers = tomllib.loads((ROOT / "demo.toml").read_text(encoding="utf-8"))["writers"]
    texts = [text for writer in writers.values() for text in writer["samples"]]
    print(f"{device}, {options.size} models")
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as name:
        plain = _random_llama(Path(name), llama, texts)
        model = LanguageModel(Path(name), device)
        context = [model.start, *model.encode("\n\n".join(texts))][:512]
        is_close = _agreement(device, model, plain, context[:64], texts)
        plain = device.place(plain)
        _decoding(model, plain, context)
        with device.target:
            config = transformers.T5Config.from_dict(dict(zip(_T5, t5, strict=True)))
            infiller = transformers.T5ForConditionalGeneration(config).to(device.batch_dtype).eval()
        _revising(model, plain, infiller, " ".join(texts[:2]))
    if not is_close:
        parser.exit(1, "The device does not agree with the CPU.\n")


def _random_llama(folder: Path, sizes: Sequence[int], texts: Sequence[str]) -> Any:
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(texts, min_frequency=1, show_progress=False)
    tokenizer.save(str(folder / "tokenizer.json"))
    shape = dict(zip(_LLAMA, sizes, strict=True))
    config = transformers.LlamaConfig.from_dict(
        {**shape, "vocab_size": _VOCABULARY, "tie_word_embeddings": True}
    )
    (network := transformers.LlamaForCausalLM(config).eval()).save_pretrained(folder)
    return network


@torch.inference_mode()
def _agreement(
    device: Device, model: LanguageModel, plain: Any, tokens: Sequence[int], texts: Sequence[str]
) -> bool:
    encoders = (Panel(own).scorers["encoder"] for own in (device, choose_device("cpu")))
    here, there = (encoder.profiles(encoder.count(split_all(texts))) for encoder in encoders)
    (found,) = run(model.branch([])).extend([tokens])
    expected = plain(torch.tensor([tokens])).logits[0].log_softmax(1).numpy()
    gaps = np.abs(here - there).max(), np.abs(found - expected).mean()
    print(f"from the CPU in full precision: style {gaps[0]:.4f}, log probabilities {gaps[1]:.4f}")
    return bool(max(gaps) < _MOST_DIFFERENCE)


def _decoding(model: LanguageModel, plain: Any, context: Sequence[int]) -> None:
    def ours(steps: int) -> None:
        branches, token = run(model.branch(context[:-1])), context[-1]
        for _ in range(steps):
            token = int(branches.extend([[token]])[0].argmax())

    def theirs(steps: int) -> None:
        inputs = torch.tensor([context], device=plain.device)
        plain.generate(inputs, min_new_tokens=steps, max_new_tokens=steps, do_sample=False).cpu()

    def a_token(work: Callable[[int], None]) -> float:
        return 1000 * (_seconds(lambda: work(_STEPS + 1)) - _seconds(lambda: work(1))) / _STEPS

    mine, other = a_token(ours), a_token(theirs)
    print(f"a token: {mine:.1f} ms, {other / mine:.1f} times as fast as plain transformers")


@torch.inference_mode()
def _revising(model: LanguageModel, plain: Any, infiller: Any, passage: str) -> None:
    words = passage.split()
    variants = [" ".join([*words[:at], "really", *words[at + 1 :]]) for at in range(len(words))]

    def one_at_a_time(has_infill: bool) -> None:
        for variant in variants:
            tokens = torch.tensor([model.encode(variant)], device=plain.device)
            float(plain(tokens, labels=tokens).loss)
            if has_infill:
                lengths = dict.fromkeys(("min_new_tokens", "max_new_tokens"), _INFILL_TOKENS)
                infiller.generate(tokens, decoder_start_token_id=0, **lengths).cpu()

    mine = _seconds(lambda: run(Surprisal(model).rises((model.start,), passage, variants)))
    other, paper = _seconds(lambda: one_at_a_time(False)), _seconds(lambda: one_at_a_time(True))
    print(
        f"the fluency of {len(variants)} proposals: {mine:.2f} s, {other / mine:.1f} times as fast "
        f"as plain transformers, and {paper / mine:.1f} times as the paper's steps"
    )


def _seconds(work: Callable[[], object]) -> float:
    """The first run warms up."""
    times = []
    for _ in range(_REPEATS + 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times[1:]))


if __name__ == "__main__":
    main()
