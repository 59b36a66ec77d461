"""Regions that no change of style may touch."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex

from ownhand.text import identifiers
from ownhand.text.commands import find_commands
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.markup import find_markup
from ownhand.text.quotations import find_quotations

_IDENTIFIERS = (identifiers.EMAIL, identifiers.HANDLE, identifiers.PATH)
_TOKEN = regex.compile(r"\w+|\S")


def protected_regions(text: str, locked: Iterable[str] = ()) -> list[Span]:
    """Quotations, code, links, markup, emoji sequences and locked words; sorted and disjoint."""
    text = regex.sub(r"\r(?!\n)", "\n", text)
    found = [*find_quotations(text), *find_markup(text), *find_commands(text)]
    for pattern in _IDENTIFIERS:
        found += [Span(*match.span()) for match in pattern.finditer(text)]
    for match in identifiers.URL.finditer(text):
        found.append(Span(match.start(), match.start() + len(match[0].rstrip(".,;:!?)”’"))))
    found += [Span(*m.span()) for m in identifiers.EMOJI.finditer(text) if len(m[0]) > 1]
    return merged([*found, *_occurrences(text, tuple(locked))])


def _occurrences(text: str, phrases: tuple[str, ...]) -> Iterator[Span]:
    """One pass, however many phrases there are: a long post locks thousands of stand-ins."""
    is_whole = _beginnings(phrases)
    matches = [*_TOKEN.finditer(text)] if phrases else []
    for first, opening in enumerate(matches):
        run: tuple[str, ...] = ()
        for last in range(first, len(matches)):
            if (run := (*run, plain(matches[last][0]))) not in is_whole:
                break
            if is_whole[run]:
                yield Span(opening.start(), matches[last].end())


@lru_cache(maxsize=4)
def _beginnings(phrases: tuple[str, ...]) -> dict[tuple[str, ...], bool]:
    """Each run of tokens that begins a phrase, and whether it is a whole one."""
    runs = {tuple(map(plain, _TOKEN.findall(phrase))) for phrase in phrases}
    return {run[:end]: run[:end] in runs for run in runs for end in range(1, len(run) + 1)}


def merged(spans: Iterable[Span]) -> list[Span]:
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start < result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        elif span.start < span.end:
            result.append(span)
    return result
