"""The rewording job beside plain CTranslate2 in int8 and plain transformers in float32.

The peers get the same weights, with the adapter added in, and write as many wordings of the same
pieces in the same voices. They neither steer nor guard.
"""

import math
import tempfile
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar
from unittest.mock import patch

import ctranslate2
import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from benchmarks.speed import posts, warmed_up
from ownhand.models.catalogue import lookup, require
from ownhand.models.network import Adapter
from ownhand.models.t5 import END, START, T5
from ownhand.progress import Checkpoint
from ownhand.revise.rewriter import VOICES, Answers, Request, Rewriter

T = TypeVar("T")
Rows: TypeAlias = list[tuple[list[int], list[int]]]
"""Sources, each with the start of an answer or with all of it."""

_LONGEST = 80


def report(clock: Callable[[], float]) -> None:
    def timed(work: Callable[[], T]) -> tuple[T, float]:
        start = clock()
        return work(), clock() - start

    engine, me = warmed_up()
    writer, write = engine.models.writer, Rewriter.write
    rounds: list[Rows] = []
    pairs: Rows = []
    writing = []

    def recorded(rewriter: Rewriter, requests: Sequence[Request], share: Checkpoint) -> Answers:
        sources = [writer.tokenizer.encode(request.source).ids for request in requests]
        asked = zip(sources, requests, strict=True)
        rounds.append([(ids, [VOICES[d.voice]]) for ids, own in asked for d in own.draws])
        answers, seconds = timed(lambda: [*write(rewriter, requests, share)])
        writing.append(seconds)
        for number, wordings in answers:
            voice = [VOICES[requests[number].draws[0].voice]]
            pairs.extend(
                (sources[number], voice + writer.tokenizer.encode(w).ids) for w in wordings[:1]
            )
        return iter(answers)

    with patch.object(Rewriter, "write", recorded):
        _, job = timed(lambda: [engine.anonymize(t, me, details=False) for t in posts(150, 150)])
    rounds = [rows for rows in rounds if rows]
    print(f"{sum(map(len, rounds))} wordings of 300 words, on {torch.get_num_threads()} thread(s)")
    print(f"Ownhand: the whole job {job:.1f} s, of which writing {sum(writing):.1f} s")
    scored = {"Ownhand": timed(lambda: _our_loss(writer, pairs))}
    adapter, tokenizer = writer.adapter("rewriter"), writer.tokenizer
    engine.forget_models()
    writer._weights.clear()  # The peers need the room.
    plain = _merged(adapter)
    with tempfile.TemporaryDirectory() as folder:
        for name, make in (("transformers", _Plain), ("CTranslate2", _Translator)):
            peer = make(plain, tokenizer, folder)
            peer.write(rounds[0][:1])
            _, seconds = timed(lambda peer=peer: [*map(peer.write, rounds)])  # type: ignore[misc]
            ratios = f"{seconds / job:.2f} times the job, {seconds / sum(writing):.2f} the writing"
            print(f"{name}: {seconds:.1f} s; {ratios}")
            scored[name] = timed(lambda peer=peer: peer.loss(pairs))  # type: ignore[misc]
    tokens = sum(len(target) - 1 for _, target in pairs)
    for name, (loss, seconds) in scored.items():
        print(f"{name} scores in {seconds:.1f} s: perplexity {math.exp(loss / tokens):.3f}")


@torch.inference_mode()
def _our_loss(writer: T5, pairs: Rows) -> float:
    """Of all but the voice's token."""
    sources, targets = [source for source, _ in pairs], [[target] for _, target in pairs]
    return float(writer.losses(sources, targets, writer.adapter("rewriter"))[..., 1:].sum())


@torch.no_grad()
def _merged(adapter: Adapter) -> Any:
    plain = transformers.T5ForConditionalGeneration.from_pretrained(
        require(lookup("writer")), dtype=torch.float32
    )
    for layer in (key.removesuffix(".up") for key in adapter if key.endswith(".up")):
        change = adapter[f"{layer}.up"].float() @ adapter[f"{layer}.down"].float()
        plain.get_parameter(f"{layer}.weight").add_(change)
    return plain


class _Plain:
    def __init__(self, plain: Any, tokenizer: Any, folder: str) -> None:
        self._network = plain

    def write(self, rows: Rows) -> None:
        sources = _padded([source for source, _ in rows], START)
        self._network.generate(
            sources,
            attention_mask=sources != START,
            decoder_input_ids=torch.tensor([[START, *voice] for _, voice in rows]),
            max_new_tokens=_LONGEST,
        )

    @torch.inference_mode()
    def loss(self, pairs: Rows) -> float:
        sources, labels = (
            _padded([s for s, _ in pairs], START),
            _padded([t for _, t in pairs], -100),
        )
        logits = self._network(sources, sources != START, labels=labels).logits[:, 1:]
        return float(torch.nn.functional.cross_entropy(logits.mT, labels[:, 1:], reduction="sum"))


class _Translator:
    def __init__(self, plain: Any, tokenizer: Any, folder: str) -> None:
        converter = ctranslate2.converters.TransformersConverter(str(require(lookup("writer"))))
        converter.load_model = lambda *_, **__: plain
        converter.convert(folder, quantization="int8", force=True)
        threads = torch.get_num_threads()
        self._network = ctranslate2.Translator(folder, compute_type="int8", intra_threads=threads)
        self._piece = tokenizer.id_to_token

    def write(self, rows: Rows) -> None:
        self._network.translate_batch(
            *self._pieces(rows), beam_size=1, max_decoding_length=_LONGEST
        )

    def loss(self, pairs: Rows) -> float:
        """It adds the end itself."""
        unended = [(source, [t for t in target if t != END]) for source, target in pairs]
        scored = self._network.score_batch(*self._pieces(unended))
        return float(-sum(sum(own.log_probs[1:]) for own in scored))

    def _pieces(self, rows: Rows) -> list[list[list[str]]]:
        return [[[*map(self._piece, own)] for own in side] for side in zip(*rows, strict=True)]


def _padded(rows: Sequence[Sequence[int]], padding: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], True, padding)
