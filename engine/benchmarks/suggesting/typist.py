"""Next-word accuracy, and the keys saved by a typist who takes every suggestion that is right."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from benchmarks.metrics import ratio_with_interval
from benchmarks.protocol import shortened
from benchmarks.runs import kept
from benchmarks.suggesting.writers import Writer, voice_of
from ownhand.engine import Engine
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.decoding import suggestions
from ownhand.suggest.suggestion import LOWEST_SHOWN, SURE_PHRASE, first_word, is_worth_showing

_TESTED_POSTS = 4
_SIZES = (0, 1, 2, 4, 8, 16)
_WORD = regex.compile(r"\w+(?:['’]\w+)*")
_INSIDE_WORD = regex.compile(r"(?<=\w)['’]?\w")


def report(writers: Sequence[Writer], work: Path | None) -> None:
    def measure(number: int) -> dict[str, float]:
        # The stranger's posts are tested while this profile is in the cache.
        own, stranger = _tests(writers[number]), _tests(writers[number - 1])
        adapted = _adapted(writers[number].profile)
        return {
            "words": sum(len(_next_words(text)) for text in own),
            "characters": sum(map(len, own)),
            "own": hits(adapted, own),
            **typed(adapted, own)._asdict(),
            "stranger": hits(adapted, stranger),
            "plain": hits(plain := _adapted(()), own),
            "saved plain": typed(plain, own).saved,
        }

    rows = kept(work, "typing", len(writers), measure)
    table = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    table["stranger"] = np.roll(table["stranger"], -1)
    print(f"{len(rows)} authors, {table['words'].sum()} words")
    for above, below in (
        *((name, "words") for name in ("plain", "stranger", "own")),
        *(("own", name) for name in ("plain", "stranger")),
        *((name, "characters") for name in ("saved plain", "saved")),
        ("saved", "saved plain"),
        *((name, "shown") for name in ("gained", "right")),
    ):
        print(f"  {above} / {below}: {ratio_with_interval(table[above], table[below])}")


def growth(writers: Sequence[Writer], work: Path | None, output: Path | None) -> None:
    def measure(number: int) -> list[int]:
        profile, tests = writers[number].profile, _tests(writers[number])
        return [hits(_adapted(profile[len(profile) - size :]), tests) for size in _SIZES]

    table = np.array(kept(work, "growth", len(writers), measure))
    for size, column in zip(_SIZES[1:], table.T[1:], strict=True):
        print(
            f"  {size:2} samples: {ratio_with_interval(column, table[:, 0])} times that with none"
        )
    if output:
        gains = np.round(table.sum(axis=0) / table[:, 0].sum() - 1, 2).tolist()
        output.write_text(json.dumps({"samples": _SIZES, "gain": gains}) + "\n")


def hits(adapted: Adapted, texts: Sequence[str]) -> int:
    """Words that come first, exactly, once the space before them is typed."""

    def is_hit(text: str, word: regex.Match[str]) -> bool:
        found = suggestions(adapted, text[: word.start()], 1, 1)
        return bool(found) and found[0].text == word[0]

    return sum(is_hit(text, word) for text in texts for word in _next_words(text))


class Typed(NamedTuple):
    saved: int
    """Keys."""
    shown: int
    right: int
    """Suggestions that were right to their end."""
    gained: int
    """Characters that were taken from suggestions."""


def typed(adapted: Adapted, texts: Sequence[str]) -> Typed:
    return Typed(*np.sum([_type(adapted, text) for text in texts], axis=0).tolist())


def _type(adapted: Adapted, text: str) -> Typed:
    """As the editor behaves."""
    place = keys = shown = right = gained = 0
    ghost = ""

    def fits(part: str) -> bool:
        return text.startswith(part, place) and not _INSIDE_WORD.match(text, place + len(part))

    while place < len(text):
        if place and not ghost:
            prefix = text[:place]
            found = suggestions(adapted, prefix, 1, least=LOWEST_SHOWN)
            found += [s for s in adapted.voice.suggest(prefix, 1) if s.confidence >= SURE_PHRASE]
            ghost = next((s.text for s in found if is_worth_showing(prefix, s.text)), "")
            shown, right = shown + bool(ghost), right + bool(ghost and fits(ghost))
        taken = next((p for p in (ghost, first_word(ghost)) if p and fits(p)), "")
        gained, taken = gained + len(taken), taken or text[place]
        ghost = ghost[len(taken) :] if ghost.startswith(taken) else ""
        place, keys = place + len(taken), keys + 1
    return Typed(len(text) - keys, shown, right, gained)


def _tests(writer: Writer) -> list[str]:
    return [" ".join(shortened(post).split()) for post in writer.later[:_TESTED_POSTS]]


def _next_words(text: str) -> list[regex.Match[str]]:
    return [word for word in _WORD.finditer(text) if text[: word.start()].endswith(" ")]


def _adapted(samples: Sequence[str]) -> Adapted:
    return _engine().adapted(voice_of(_engine(), samples))


@cache
def _engine() -> Engine:
    return Engine()
