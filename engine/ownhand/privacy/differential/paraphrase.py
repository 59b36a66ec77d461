"""DP-Paraphrase: each passage is written anew, one drawn token after another."""

from collections.abc import Sequence
from itertools import islice

from ownhand.models.paraphrase_model import ParaphraseModel
from ownhand.privacy.differential.passages import cut, single_line
from ownhand.privacy.differential.sampler import Sampler
from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand.progress import Checkpoint, each, unwatched

BOUNDS = (-19.227, 7.483)
"""Those that DP-MLM's authors fitted for flan-t5-base, on public text."""
MOST_TOKENS = 48
"""For each passage, however long: a limit that followed its length would reveal that."""

_INSTRUCTION = "Write a sentence with the same meaning in other words:"


def rewrite(
    model: ParaphraseModel,
    texts: Sequence[str],
    sampler: Sampler,
    batch: int = 8,
    checkpoint: Checkpoint = unwatched,
) -> list[Privatized]:
    """Each text by itself; they share only batches. Stopping is drawn like any other token."""
    vocabulary = model.vocabulary
    instruction, _ = vocabulary.encode(_INSTRUCTION)
    prompts, counts = [], []
    for text in map(single_line, texts):
        tokens, spans = vocabulary.encode(text)
        own = [instruction + tokens[passage] for passage in cut(text, spans)]
        prompts += own
        counts.append(len(own))
    # Prompts of a length waste little on padding, and tend to end together.
    order = sorted(range(len(prompts)), key=lambda at: len(prompts[at]))
    written: dict[int, str] = {}
    for first, share in each(range(0, len(order), batch), checkpoint):
        rows = order[first : first + batch]
        done = _write(model, [prompts[at] for at in rows], sampler, share)
        written.update(zip(rows, done, strict=True))
    passages = (written[at] for at in range(len(prompts)))
    return [
        Privatized(
            " ".join(filter(None, islice(passages, count))),
            sampler.epsilon,
            count * MOST_TOKENS,
            Terms(sampler.epsilon, "paraphrase").unprotected,
        )
        for count in counts
    ]


def _write(
    model: ParaphraseModel,
    prompts: Sequence[Sequence[int]],
    sampler: Sampler,
    checkpoint: Checkpoint,
) -> list[str]:
    advance, outputs = model.read(prompts, MOST_TOKENS), [[model.start] for _ in prompts]
    for step in range(MOST_TOKENS):
        checkpoint(step / MOST_TOKENS)
        last = {row: output[-1] for row, output in enumerate(outputs) if output[-1] != model.end}
        if not last:
            break
        for row, logits in zip(last, advance(last), strict=True):
            outputs[row].append(model.choices[sampler.draw(logits)])
    pieces = model.vocabulary.pieces
    return ["".join(pieces[token] for token in output).strip() for output in outputs]
