"""DP-MLM: each token is drawn anew from a masked language model that also sees the original."""

from collections.abc import Sequence

import regex

from ownhand.models.masked_model import MaskedModel
from ownhand.privacy.differential.passages import cut, single_line
from ownhand.privacy.differential.sampler import Sampler
from ownhand.privacy.differential.terms import Privatized, Terms
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.edits import Span
from ownhand_resources import words

BOUNDS = (-3.209, 26.062)
"""The mean of roberta-base's logits on public text, and six deviations above it. At the four of
the method's authors, about ten tokens tie at the ceiling, and no ε gives readable text.
"""
MASKS_APART = 4
# Without a lead-in, the model takes a passage for the start of a text, and drops its first space.
_LEAD_IN = 2

_WORD_OR_MARK = regex.compile(r"(?P<word>\w+)|\p{P}")


def rewrite(
    model: MaskedModel,
    text: str,
    sampler: Sampler,
    *,
    loose: bool = False,
    checkpoint: Checkpoint = unwatched,
) -> Privatized:
    vocabulary, text = model.vocabulary, single_line(text)
    tokens, spans = vocabulary.encode(text)
    originals = [vocabulary.pieces[token] for token in tokens]
    copied = _copied(text, spans, originals) if loose else {}
    written: dict[int, str] = {}
    for passage in cut(text, spans):
        checkpoint(passage.start / len(tokens))
        start = max(passage.start - _LEAD_IN, 0)
        groups = mask_groups(range(passage.start - start, passage.stop - start))
        places = [start + at for group in groups for at in group]
        rows = model.logits(tuple(tokens[start : passage.stop]), groups)
        for at, logits in zip(places, rows, strict=True):
            piece = vocabulary.pieces[vocabulary.writable[sampler.draw(logits)]]
            written[at] = _cased_like(originals[at], piece) if loose else piece
    written |= copied
    return Privatized(
        "".join(written[at] for at in range(len(tokens))).strip(),
        sampler.epsilon,
        len(tokens) - len(copied),
        Terms(sampler.epsilon, "mlm", loose).unprotected,
    )


def mask_groups(positions: range) -> tuple[range, ...]:
    """Masks that lie well apart hardly disturb each other, so they share a forward pass."""
    return tuple(positions[first::MASKS_APART] for first in range(min(len(positions), MASKS_APART)))


def _copied(text: str, spans: Sequence[Span], pieces: Sequence[str]) -> dict[int, str]:
    """The tokens that the loose form lets through: function words and punctuation."""
    free = {
        at
        for match in _WORD_OR_MARK.finditer(text)
        if not match["word"] or match["word"].lower() in words("style", "function")
        for at in range(*match.span())
    }
    return {
        at: piece
        for at, (span, piece) in enumerate(zip(spans, pieces, strict=True))
        if piece.strip(" ") == span.of(text) != "" and free.issuperset(range(span.start, span.end))
    }


def _cased_like(original: str, piece: str) -> str:
    gap, word = piece[: piece.startswith(" ")], piece.removeprefix(" ")
    change = str.upper if original.lstrip()[:1].isupper() else str.lower
    return gap + change(word[:1]) + word[1:]
