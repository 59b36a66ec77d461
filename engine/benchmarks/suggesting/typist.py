"""Next-word accuracy, and the keys saved by a typist who takes every suggestion that is right."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import regex

from benchmarks.metrics import ratio_with_interval
from benchmarks.protocol import shortened
from benchmarks.runs import kept
from benchmarks.suggesting.writers import Writer, voice_of
from ownhand.engine import Engine
from ownhand.suggest.adapted import Adapted
from ownhand.suggest.decoding import suggestions
from ownhand.suggest.suggestion import LOWEST_SHOWN, SURE_PHRASE, first_word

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
            "saved": keys_saved(adapted, own),
            "stranger": hits(adapted, stranger),
            "plain": hits(plain := _adapted(()), own),
            "saved plain": keys_saved(plain, own),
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


def keys_saved(adapted: Adapted, texts: Sequence[str]) -> int:
    return sum(len(text) - _keys(adapted, text) for text in texts)


def _keys(adapted: Adapted, text: str) -> int:
    """The keys that it takes to type `text`, as the editor behaves."""
    place, keys, ghost = 0, 0, ""

    def fits(part: str) -> bool:
        return text.startswith(part, place) and not _INSIDE_WORD.match(text, place + len(part))

    while place < len(text):
        if place and not ghost:
            found = suggestions(adapted, text[:place], 1, 1, LOWEST_SHOWN)
            if found and fits(found[0].text):
                found = suggestions(adapted, text[:place], 1)
            own = [s for s in adapted.voice.suggest(text[:place], 1) if s.confidence >= SURE_PHRASE]
            ghost = next((suggestion.text for suggestion in (*found, *own)), "")
        taken = next((p for p in (ghost, first_word(ghost)) if p and fits(p)), text[place])
        ghost = ghost[len(taken) :] if ghost.startswith(taken) else ""
        place, keys = place + len(taken), keys + 1
    return keys


def _tests(writer: Writer) -> list[str]:
    return [" ".join(shortened(post).split()) for post in writer.later[:_TESTED_POSTS]]


def _next_words(text: str) -> list[regex.Match[str]]:
    return [word for word in _WORD.finditer(text) if text[: word.start()].endswith(" ")]


def _adapted(samples: Sequence[str]) -> Adapted:
    return _engine().adapted(voice_of(_engine(), samples))


@cache
def _engine() -> Engine:
    return Engine()
