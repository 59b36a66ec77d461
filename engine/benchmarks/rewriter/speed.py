"""The rewriter's CPU path beside llama.cpp and transformers. Run it on a quiet machine.

python -m benchmarks.rewriter.speed llama|transformers|perplexity CORPORA --work FOLDER
"""

import argparse
import json
import math
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from benchmarks.protocol import load_study
from ownhand.models.catalogue import chosen_rewriter, require
from ownhand.models.device import choose_device
from ownhand.models.generating.chat import ChatFormat
from ownhand.models.generating.network import Network
from ownhand.models.generating.weights import Weights
from ownhand.models.generator import Generator, Request
from ownhand.revise.pieces import cut
from ownhand.revise.proposers.prompts import plain_prompt, request

_PIECES, _CANDIDATES, _TEMPERATURE = 8, 4, 0.7
_STEPS = 10
_SCORED_TOKENS, _SCORED_TEXTS = 160, 10


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rewriter.speed")
    parser.add_argument("peer", choices=["llama", "transformers", "perplexity"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--work", type=Path, default=Path(), help="a folder for the GGUF file")
    options = parser.parse_args()
    if (model := chosen_rewriter()) is None:
        parser.error("the rewriter is turned off")
    writers = load_study(options.corpora, "reddit-dev").background
    print(f"{model.title}, {torch.get_num_threads()} threads")
    if options.peer == "llama":
        _beside_llama(require(model), options.work / f"{model.name}-q8_0.gguf")
    elif options.peer == "transformers":
        _beside_transformers(require(model), [writer.targets[0] for writer in writers])
    else:
        _perplexity(require(model), ["\n\n".join(own.targets) for own in writers[:_SCORED_TEXTS]])


def _beside_llama(folder: Path, file: Path) -> None:
    """Both decode 32 rows after one shared prompt. `llama-batched-bench` must be on the path."""
    if not file.exists():
        write_gguf(folder, file)
    generator, rows = Generator(folder, choose_device("cpu")), _PIECES * _CANDIDATES
    network, (prompt, _) = generator._network, generator._frame(plain_prompt())
    began = time.perf_counter()
    shared = generator._read_prompt(prompt, False, lambda _: None)
    reading, states = time.perf_counter() - began, network.new_rows(rows, _STEPS)
    began = time.perf_counter()
    for step in range(_STEPS):
        network.read(shared, states, [[prompt[row + step]] for row in range(rows)], [step] * rows)
    ours = len(prompt) / reading, rows * _STEPS / (time.perf_counter() - began)
    del generator, network
    threads = torch.get_num_threads()
    sizes = {"-npp": len(prompt), "-ntg": _STEPS, "-npl": rows, "-t": threads, "-tb": threads}
    command = ["llama-batched-bench", "-m", str(file), "-c", "2048", "-pps", "-kvu"]
    command += [str(part) for pair in sizes.items() for part in pair]
    printed = subprocess.check_output([*command, "--output-format", "jsonl"], text=True)
    theirs = json.loads(next(line for line in printed.splitlines() if line.startswith("{")))
    for name, own, key in zip(("read", "written"), ours, ("speed_pp", "speed_tg"), strict=True):
        peer = theirs[key]
        print(f"tokens {name} a second: {own:.1f}, llama.cpp {peer:.1f}, {own / peer:.2f} times")


def write_gguf(folder: Path, file: Path) -> None:
    """In Q8_0, for timing only: it has no tokenizer, and the rotary halves are not reordered."""
    import gguf

    config, weights = transformers.AutoConfig.from_pretrained(folder), Weights(folder)
    partial, kind = file.with_suffix(".part"), gguf.GGMLQuantizationType.Q8_0
    writer = gguf.GGUFWriter(partial, config.model_type)
    writer.add_context_length(config.max_position_embeddings)
    writer.add_embedding_length(config.hidden_size)
    writer.add_feed_forward_length(config.intermediate_size)
    writer.add_block_count(config.num_hidden_layers)
    writer.add_head_count(config.num_attention_heads)
    writer.add_head_count_kv(config.num_key_value_heads)
    writer.add_layer_norm_rms_eps(config.rms_norm_eps)
    writer.add_vocab_size(config.vocab_size)
    writer.add_tokenizer_model("none")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config.num_hidden_layers)
    for name in weights._files:
        values, own = weights.read(name).float().numpy(), names.get_name(name, (".weight",))
        if values.ndim == 1:
            writer.add_tensor(str(own), values)
        else:
            writer.add_tensor(str(own), gguf.quantize(values, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(file)


def _beside_transformers(folder: Path, posts: Sequence[str]) -> None:
    """The same tokens go to both, and each stops at the end of its answers. Nothing is cached."""
    pieces = [piece for post in posts for piece in cut(post)][:_PIECES]
    asked: list[Request] = [request(own, _CANDIDATES, _TEMPERATURE) for own in pieces]
    generator, prompt = Generator(folder, choose_device("cpu")), plain_prompt()
    before, after = generator._frame(prompt)
    rows = [[*before, *generator._chat.encode(own.text), *after] for own in asked]
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, padding_side="left")
    inputs, plain = tokenizer.pad({"input_ids": rows}, return_tensors="pt"), _plain(folder)

    def ours() -> None:
        generator._read_prompt(before, False, lambda _: None)
        generator.write(prompt, asked)

    def theirs() -> None:
        most = max(own.most_tokens for own in asked)
        options = {"temperature": _TEMPERATURE, "num_return_sequences": _CANDIDATES}
        plain.generate(**inputs, max_new_tokens=most, do_sample=True, **options)

    mine, other = _seconds(ours), _seconds(theirs)
    print(f"{_PIECES} x {_CANDIDATES}: {mine:.1f} s, transformers {other:.1f} s")
    print(f"{other / mine:.1f} times as fast")


def _perplexity(folder: Path, texts: Sequence[str]) -> None:
    """A first token is the attention's sink, and predicts nonsense at any precision.

    The rewriter never writes from there, so the figure is also given without it.
    """
    chat = ChatFormat(folder)
    rows = [chat.encode(text)[:_SCORED_TOKENS] for text in texts]

    def losses(logits: Callable[[list[int]], torch.Tensor]) -> list[torch.Tensor]:
        loss = torch.nn.CrossEntropyLoss(reduction="none")
        return [loss(logits(row)[0, :-1], torch.tensor(row[1:])) for row in rows]

    network = Network(folder, choose_device("cpu"))
    nothing, plain = network.new_rows(1, 0)[:, :, 0], _plain(folder)
    ours = losses(lambda row: network.read(nothing, network.new_rows(1, len(row)), [row], [0], 0))
    with torch.inference_mode():
        full = losses(lambda row: plain(torch.tensor([row])).logits)
    for start, name in enumerate(("every prediction", "without each text's first")):
        rises = torch.cat([(own - other)[start:] for own, other in zip(ours, full, strict=True)])
        rise, margin = math.expm1(rises.mean()), 1.96 * rises.std() / math.sqrt(len(rises))
        print(f"perplexity over full precision, {name}: {rise:+.1%} ± {margin:.1%} of {len(rises)}")


def _plain(folder: Path) -> Any:
    dtype = torch.float32
    return transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).eval()


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


if __name__ == "__main__":
    main()
