"""Runs the rules and the tagger, settles which of them has each place, and makes the findings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import regex

from ownhand.privacy.finding import REMOVED, Finding
from ownhand.privacy.leaks import addresses, echoes, identifiers, links, names, phrases, tagged
from ownhand.privacy.leaks.clue import TAKEN, Clue
from ownhand.privacy.leaks.stand_ins import PLACEHOLDER, with_stand_ins
from ownhand.privacy.marks import Unmarked
from ownhand.progress import Checkpoint, unwatched
from ownhand.text.edits import Edit, Span
from ownhand_resources import table

_BLOB = regex.compile(r"\S{2000,}")


def find_leaks(
    text: str,
    samples: Sequence[str] = (),
    terms: Iterable[str] = (),
    locked: Iterable[str] = (),
    checkpoint: Checkpoint = unwatched,
) -> list[Finding]:
    unmarked = Unmarked(text)
    clean = unmarked.text.replace("’", "'")
    board = _Board(clean, checkpoint)
    board.hide(Span(*match.span()) for match in PLACEHOLDER.finditer(clean))
    board.hide(Span(*match.span()) for match in _BLOB.finditer(clean) if "://" not in match[0])
    own_terms = list(echoes.terms(board.text, terms))
    board.take(_with_terms(links.find(board.text), own_terms), 0.03)
    plain_links = list(links.find_all(board.text))
    linked = (clue for clue in own_terms if any(map(clue.span.overlaps, plain_links)))
    board.take(linked, 0.04)
    board.hide(plain_links)
    board.take(_with_terms(identifiers.find(board.text), own_terms), 0.05)
    board.take(_with_terms(addresses.find(board.text), own_terms), 0.2)
    board.take(own_terms, 0.3)
    board.take(phrases.find(board.text, "dates"), 0.3)
    unnamed = board.text
    board.take(names.find(unnamed), 0.35)
    nameless = board.text
    # These read the names too: "a nurse at Elm Lodge for six years".
    board.take(board.trimmed(phrases.find(unnamed, "disclosures")), 0.5)
    board.take(phrases.find(board.text, "mentions"), 0.65)
    board.take(board.trimmed(tagged.find(nameless, board.clues)), 0.75)
    board.take(phrases.find(board.text, "details"), 0.9)
    board.take(echoes.regional_spellings(board.text), 0.9)
    if samples:
        board.take(echoes.misspellings(board.text, samples), 0.92)
        board.take(echoes.rare_phrases(board.text, samples), 0.95)
    kept = [clue.span for clue in echoes.terms(clean, locked)]
    clues = with_stand_ins(clean, sorted(board.clues, key=lambda clue: clue.span.start))
    settled = (replace(c, default="keep") if _is_locked(c, kept) else c for c in clues)
    found = [_finding(clue, unmarked) for clue in settled]
    return sorted([*found, *unmarked.findings], key=lambda finding: finding.span)


def private_spans(text: str) -> list[Span]:
    """The addresses and other direct identifiers alone."""
    board = _Board(text.replace("’", "'"))
    board.hide(blobs := [Span(*match.span()) for match in _BLOB.finditer(text)])
    clues = chain(identifiers.find(board.text), addresses.find(board.text))
    return [*blobs, *(clue.span for clue in clues)]


class _Board:
    """The text, with what has been found so far blotted out."""

    def __init__(self, text: str, checkpoint: Checkpoint = unwatched) -> None:
        self.text, self.clues, self._checkpoint = text, list[Clue](), checkpoint

    def take(self, search: Iterable[Clue], done: float) -> None:
        self._checkpoint(done)
        clues = list(search)
        letters = list(self.text)
        for clue in clues:
            start, end = clue.span.start, clue.span.end
            if start < end and TAKEN not in letters[start:end]:
                letters[start:end] = TAKEN * (end - start)
                self.clues.append(clue)
        self.text = "".join(letters)

    def hide(self, spans: Iterable[Span]) -> None:
        letters = list(self.text)
        for span in spans:
            letters[span.start : span.end] = TAKEN * (span.end - span.start)
        self.text = "".join(letters)

    def trimmed(self, clues: Iterator[Clue]) -> Iterator[Clue]:
        """Each clue, cut down to its longest stretch that is still free."""
        for clue in clues:
            if TAKEN not in clue.span.of(self.text):
                yield clue
                continue
            detail = clue.detail or clue.span
            free = regex.compile(rf"\w[^{TAKEN}]*\w").finditer(self.text, detail.start, detail.end)
            if longest := max(free, key=lambda match: len(match[0]), default=None):
                span = Span(*longest.span())
                general = clue.general if span == detail else ""
                yield replace(clue, span=span, detail=None, general=general)


def _with_terms(clues: Iterator[Clue], terms: Sequence[Clue]) -> Iterator[Clue]:
    """What holds one of the writer's terms goes whole."""
    for clue in clues:
        if any(clue.span.overlaps(term.span) for term in terms):
            clue = replace(clue, general="", default="remove")
        yield clue


def _is_locked(clue: Clue, locked: Sequence[Span]) -> bool:
    """Locking "Acme" does not keep the address jo@acme.example."""
    return any(span.start <= clue.span.start and clue.span.end <= span.end for span in locked)


def _finding(clue: Clue, unmarked: Unmarked) -> Finding:
    kind = table("leak_kinds")[clue.kind]
    reason, general = kind["reason"], clue.general or f"[{kind['placeholder']}]"
    return Finding(
        unmarked.span(clue.span),
        clue.kind,
        reason,
        clue.default,
        unmarked.edit(Edit(clue.detail or clue.span, general, clue.kind, reason)),
        unmarked.edit(Edit(clue.span, REMOVED, clue.kind, reason)),
        clue.subject or clue.span.of(unmarked.text).casefold(),
    )
