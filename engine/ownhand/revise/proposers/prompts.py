"""What the model is told: a fixed prompt to leave a voice, and a writer's own to take one on."""

from collections.abc import Sequence
from functools import cache
from weakref import WeakKeyDictionary

from ownhand.models.generator import Generator, Prompt, Request, Steer
from ownhand.progress import Checkpoint
from ownhand.revise.pieces import Piece, cut
from ownhand.style.style import Style
from ownhand.style.word_rates import WordRates, terms
from ownhand.text.sentences import count_words
from ownhand_resources import table

_EXAMPLES, _SAMPLES_READ, _CHARACTERS_READ = 7, 60, 1500
_EXAMPLE_WORDS = range(7, 24)
_BYTES_FOR_EACH_TOKEN, _SPARE_TOKENS = 2.9, 9
_voices: WeakKeyDictionary[Style, Prompt] = WeakKeyDictionary()
"""In memory only, like the samples that they hold."""


def request(
    piece: Piece,
    count: int = 1,
    temperature: float = 0,
    steer: Steer | None = None,
    seed: int = 0,
    unwanted: Sequence[str] = (),
) -> Request:
    size = len(piece.source.encode("utf-8", "replace"))
    most = int(size / _BYTES_FOR_EACH_TOKEN) + _SPARE_TOKENS
    return Request(_asked(piece.source, unwanted), count, temperature, most, steer, seed)


@cache
def plain_prompt(name: str = "anonymize") -> Prompt:
    written = table("prompts")[name]
    examples = tuple(
        (_asked(text, " ".join(unwanted).split()), answer)
        for text, *unwanted, answer in written["examples"]
    )
    return Prompt(written["instruction"], examples, is_public=True)


def voice_prompt(generator: Generator, style: Style, checkpoint: Checkpoint) -> Prompt:
    """The model restates some of the writer's sentences stiffly, and is then shown the way back."""
    if style not in _voices:
        own = _examples(style.search_samples)
        stiff = generator.write(plain_prompt("restate"), [*map(request, own)], checkpoint)
        examples = tuple(
            (_asked(answer), piece.source)
            for piece, answers in zip(own, stiff, strict=True)
            for answer in answers
        )
        instruction = table("prompts")["rewrite"]["instruction"]
        _voices[style] = Prompt(instruction, examples) if examples else plain_prompt()
    return _voices[style]


def _examples(samples: Sequence[str]) -> list[Piece]:
    """The sentences that show most of the writer's habits, from as many samples as possible."""
    rates = WordRates(latest := samples[-_SAMPLES_READ:])

    def voice(piece: Piece) -> float:
        found = terms(piece.source)
        return sum(rates.excess(term) for term in set(found) if rates.count(term) > 1) / len(found)

    ranked: list[tuple[int, float, str]] = []
    pieces: dict[str, Piece] = {}
    for sample in latest:
        usable = [
            piece
            for piece in cut(sample[:_CHARACTERS_READ])
            if count_words(piece.source) in _EXAMPLE_WORDS
            and piece.source[0].isalpha()
            and not piece.kept
        ]
        for rank, piece in enumerate(sorted(usable, key=voice, reverse=True)):
            if piece.source not in pieces:
                ranked.append((rank, -voice(piece), piece.source))
                pieces[piece.source] = piece
    return [pieces[source] for *_, source in sorted(ranked)[:_EXAMPLES]][::-1]


def _asked(text: str, unwanted: Sequence[str] = ()) -> str:
    forms = table("prompts")
    listed = forms["replace"].format(", ".join(unwanted)) if unwanted else ""
    return str(forms["text"].format(text) + listed)
