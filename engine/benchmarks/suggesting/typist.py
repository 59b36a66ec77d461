"""Next-word accuracy, and the keys saved by a typist who takes every suggestion that is right."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import regex

from benchmarks.metrics import ratio_with_interval
from benchmarks.protocol import shortened
from benchmarks.runs import kept
from benchmarks.suggesting.writers import Writer, adapted_to, batched
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.decoding import offers, suggestions
from ownhand.suggest.suggestion import first_word, is_sure_phrase

T = TypeVar("T")

_TESTED_POSTS = 4
_SIZES = (0, 1, 2, 4, 8, 16)
_WORD = regex.compile(r"\w+(?:['’]\w+)*")
_INSIDE_WORD = regex.compile(r"(?<=\w)['’]?\w")


class Typed(NamedTuple):
    saved: int
    """Keys."""
    shown: int
    right: int
    """Suggestions that were right to their end."""
    useful: int
    """Suggestions whose first word was right."""
    gained: int
    """Characters that were taken from suggestions."""
    read: int
    """Characters that were shown."""


def next_word(writers: Sequence[Writer], work: Path | None) -> None:
    def measure(number: int) -> dict[str, int]:
        texts, adapted = tests_of(writers[number]), adapted_to(writers[number].profile)
        return {
            "words": sum(len(_next_words(text)) for text in texts),
            "own": hits(adapted, texts),
            # The stranger's posts are tested while this profile is in the cache.
            "stranger": hits(adapted, tests_of(writers[number - 1])),
            "plain": hits(adapted_to(()), texts),
        }

    rows = kept(work, "next-word", len(writers), measure)
    rows = [
        {**row, "stranger": following["stranger"]}
        for row, following in zip(rows, [*rows[1:], rows[0]], strict=True)
    ]
    ratios = [(name, "words") for name in ("plain", "stranger", "own")]
    _print_ratios(rows, "words", [*ratios, ("own", "plain"), ("own", "stranger")])


def typing(writers: Sequence[Writer], work: Path | None) -> None:
    def measure(number: int) -> dict[str, int]:
        texts, adapted = tests_of(writers[number]), adapted_to(writers[number].profile)
        return {"characters": sum(map(len, texts)), **typed(adapted, texts)._asdict()}

    ratios = [("saved", "characters"), ("gained", "read")]
    ratios += [(name, "shown") for name in ("gained", "useful", "right")]
    _print_ratios(kept(work, "typing", len(writers), measure), "characters", ratios)


def growth(writers: Sequence[Writer], work: Path | None, output: Path | None) -> None:
    def measure(number: int) -> list[int]:
        profile, tests = writers[number].profile, tests_of(writers[number])
        return [hits(adapted_to(profile[len(profile) - size :]), tests) for size in _SIZES]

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
        found = suggestions(adapted, adapted.prompt(text[: word.start()]), 1, 1)
        return bool(found) and found[0].text == word[0]

    jobs = ([partial(is_hit, text, word) for word in _next_words(text)] for text in texts)
    return sum(sum(_together(adapted, own)) for own in jobs)


def ghost_text(adapted: Adapted, prefix: str) -> str:
    """As the editor shows it."""
    phrases = [s.text for s in adapted.voice.suggest(prefix, 1) if is_sure_phrase(prefix, s, True)]
    return ["", *phrases, *offers(adapted, adapted.prompt(prefix))][-1]


def typed(
    adapted: Adapted, texts: Sequence[str], offer: Callable[[Adapted, str], str] = ghost_text
) -> Typed:
    found = []
    for text in texts:
        # A typist starts after every word, so that they can share the model's passes.
        starts = [0, *(word.end() for word in _WORD.finditer(text))]
        jobs = [partial(_type_on, partial(offer, adapted), text, at, starts) for at in starts]
        legs, place = dict(zip(starts, _together(adapted, jobs), strict=True)), 0
        while place < len(text):
            place, own = legs[place]
            found.append(own)
    return Typed(*np.sum(found, axis=0).tolist())


def _type_on(
    offer: Callable[[str], str], text: str, start: int, stops: Collection[int]
) -> tuple[int, Typed]:
    """As the editor behaves, up to the first stop with no ghost text."""
    place, ghost = start, ""
    keys = shown = right = useful = gained = read = 0

    def fits(part: str) -> bool:
        return text.startswith(part, place) and not _INSIDE_WORD.match(text, place + len(part))

    while place < len(text) and (ghost or place == start or place not in stops):
        if place and not ghost and (ghost := offer(text[:place])):
            shown, read = shown + 1, read + len(ghost)
            right, useful = right + fits(ghost), useful + fits(first_word(ghost))
        taken = next((p for p in (ghost, first_word(ghost)) if p and fits(p)), "")
        gained, taken = gained + len(taken), taken or text[place]
        ghost = ghost[len(taken) :] if ghost.startswith(taken) else ""
        place, keys = place + len(taken), keys + 1
    return place, Typed(place - start - keys, shown, right, useful, gained, read)


def tests_of(writer: Writer) -> list[str]:
    return [" ".join(shortened(post).split()) for post in writer.later[:_TESTED_POSTS]]


def _next_words(text: str) -> list[regex.Match[str]]:
    return [word for word in _WORD.finditer(text) if text[: word.start()].endswith(" ")]


def _together(adapted: Adapted, jobs: Sequence[Callable[[], T]]) -> list[T]:
    return batched().run_all(adapted.prompt("").tokens, jobs)


def _print_ratios(
    rows: Sequence[Mapping[str, int]], unit: str, ratios: Sequence[tuple[str, str]]
) -> None:
    table = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    print(f"{len(rows)} authors, {table[unit].sum()} {unit}")
    for above, below in ratios:
        print(f"  {above} / {below}: {ratio_with_interval(table[above], table[below])}")
