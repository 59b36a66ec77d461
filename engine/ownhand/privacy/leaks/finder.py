"""Runs the rules and then the models, settles which has each place, and makes the findings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

import regex

from ownhand.privacy.finding import IDENTIFIER_FITS, PLACEHOLDER, REMOVED, Finding
from ownhand.privacy.leaks import addresses, echoes, identifiers, links
from ownhand.privacy.leaks.clue import TAKEN, Clue
from ownhand.privacy.leaks.identifiers.found import blot
from ownhand.privacy.marks import Unmarked
from ownhand.progress import Checkpoint, held, stages, unwatched
from ownhand.text.edits import Edit, Span
from ownhand_resources import table

if TYPE_CHECKING:
    from ownhand.privacy.details import Details

_BLOB = regex.compile(r"\S{2000,}")
_GAP = regex.compile(f"{PLACEHOLDER.pattern}(?:'s)?")
_JOINT = regex.compile(r"[ ,.-]{0,3}")


def find_leaks(
    text: str,
    samples: Sequence[str] = (),
    terms: Iterable[str] = (),
    locked: Iterable[str] = (),
    details: "Details | None" = None,
    checkpoint: Checkpoint = unwatched,
) -> list[Finding]:
    """In the order of the text. Without `details`, only what has a closed form."""
    stage = stages(checkpoint, tagging=1, generalizing=4)
    leaks = Leaks(text, samples, terms, locked, details, stage["tagging"])
    return leaks.findings(details, stage["generalizing"])


class Leaks:
    """The rules and the tagger read a text once, however many stand-ins are then tried."""

    def __init__(
        self,
        text: str,
        samples: Sequence[str],
        terms: Iterable[str],
        locked: Iterable[str],
        details: "Details | None",
        checkpoint: Checkpoint,
    ) -> None:
        self.text, self._samples, self._unmarked = text, samples, Unmarked(text)
        self._clean = clean = self._unmarked.text.replace("’", "'")
        stage = stages(checkpoint, rules=1, tagger=4)
        self._board = board = _Board(clean)
        unread = [Span(*match.span()) for match in _GAP.finditer(clean)]
        unread += [Span(*match.span()) for match in _BLOB.finditer(clean) if "://" not in match[0]]
        board.hide(unread)
        own_terms = list(echoes.terms(board.text, terms))
        board.take(_with_terms(links.find(board.text), own_terms))
        plain_links = list(links.find_all(board.text))
        board.take(clue for clue in own_terms if any(map(clue.span.overlaps, plain_links)))
        board.hide(plain_links)
        stage["rules"](0.0)
        self._guessed = list(_with_terms(identifiers.find(board.text), own_terms))
        board.take(clue for clue in self._guessed if clue.default != "keep")
        board.take(_with_terms(addresses.find(board.text), own_terms))
        board.take(own_terms)
        self._kept = sorted(clue.span for clue in echoes.terms(clean, locked))
        self._echoes: dict[str, list[Clue]] = {}
        taken = [*unread, *(clue.span for clue in board.clues)]
        self._tagged = details and details.tagged(
            clean, taken, plain_links, self._kept, stage["tagger"]
        )

    def findings(self, details: "Details | None", checkpoint: Checkpoint) -> list[Finding]:
        """With the stand-ins of `details`, in the order of the text."""
        board, unmarked = _Board(self._board.text, self._board.clues), self._unmarked
        if details and self._tagged:
            direct, slots = self._tagged
            board.add([*direct, *details.generalized(slots, checkpoint)])
        board.take(self._guessed)
        if board.text not in self._echoes:
            self._echoes[board.text] = _echoes(board.text, self._samples, held(checkpoint, 1))
        clues = _joined(self._clean, [*board.clues, *self._echoes[board.text]], self._kept)
        findings = [*(_finding(clue, unmarked) for clue in clues), *unmarked.findings]
        return sorted(findings, key=lambda finding: finding.span)


def _echoes(text: str, samples: Sequence[str], checkpoint: Checkpoint) -> list[Clue]:
    board = _Board(text)
    board.take(echoes.regional_spellings(board.text))
    for find in (echoes.misspellings, echoes.rare_phrases) if samples else ():
        checkpoint(0.0)
        board.take(find(board.text, samples))
    return board.clues


def find_chosen(text: str, span: Span, details: "Details", checkpoint: Checkpoint) -> Finding:
    """For what the user wants hidden at `span`."""
    return _finding(details.chosen(text.replace("’", "'"), span, checkpoint), Unmarked(text, ()))


def private_spans(text: str) -> list[Span]:
    """The addresses and other direct identifiers alone."""
    board = _Board(text.replace("’", "'"))
    board.hide(blobs := [Span(*match.span()) for match in _BLOB.finditer(text)])
    clues = chain(identifiers.find(board.text), addresses.find(board.text))
    return [*blobs, *(clue.span for clue in clues)]


class _Board:
    """The text, with what has been found so far blotted out."""

    def __init__(self, text: str, clues: Iterable[Clue] = ()) -> None:
        self.text, self.clues = text, list(clues)

    def take(self, search: Iterable[Clue]) -> None:
        clues = list(search)
        letters = list(self.text)
        for clue in clues:
            start, end = clue.reach.start, clue.reach.end
            if start < end and TAKEN not in letters[start:end]:
                letters[start:end] = TAKEN * (end - start)
                self.clues.append(clue)
        self.text = "".join(letters)

    def hide(self, spans: Iterable[Span]) -> None:
        self.text = blot(self.text, ((span.start, span.end) for span in spans))

    def add(self, clues: Sequence[Clue]) -> None:
        """These may take a hidden link along, and with it whatever was found inside."""
        links = [clue.reach for clue in clues if TAKEN in clue.reach.of(self.text)]
        self.clues = [old for old in self.clues if not any(map(old.span.overlaps, links))]
        self.clues += clues
        self.hide(clue.reach for clue in clues)


def _with_terms(clues: Iterator[Clue], terms: Sequence[Clue]) -> Iterator[Clue]:
    """What holds one of the writer's terms goes whole."""
    for clue in clues:
        if any(clue.span.overlaps(term.span) for term in terms):
            clue = replace(clue, general="", default="remove")
        yield clue


def _joined(text: str, clues: Iterable[Clue], locked: Sequence[Span]) -> list[Clue]:
    """What the tagger finds beside an identifier is the rest of it. What is locked stays."""
    found: list[Clue] = []
    for clue in sorted(clues, key=lambda clue: clue.span):
        # Locking "Acme" does not keep the address jo@acme.example.
        if any(span.start <= clue.span.start and clue.span.end <= span.end for span in locked):
            fits = IDENTIFIER_FITS if clue.default == "remove" else None
            clue = replace(clue, default="keep", fits=fits)
        if found and found[-1].default == clue.default == "remove":
            last = found[-1]
            is_near = _JOINT.fullmatch(text, last.span.end, clue.span.start)
            kinds = {last.kind, clue.kind}
            if is_near and "term" not in kinds and ("identifier" in kinds or kinds == {"address"}):
                known = clue if last.kind == "identifier" else last
                clue = replace(known, span=Span(found.pop().span.start, clue.span.end))
        found.append(clue)
    return found


def _finding(clue: Clue, unmarked: Unmarked) -> Finding:
    kind = table("leak_kinds")[clue.kind]
    reason, words = kind["reason"], clue.general
    if not (words or clue.is_left_out) and "placeholder" in kind:
        words = f"[{kind['placeholder']}]"
    if "’" in unmarked.text:
        words = words.replace("'", "’") if clue.kind != "link_token" else words
    general = Edit(clue.detail or clue.span, words, clue.kind, reason)
    return Finding(
        unmarked.span(clue.span),
        clue.kind,
        reason,
        clue.default,
        unmarked.edit(general) if words or clue.is_left_out else None,
        unmarked.edit(Edit(clue.span, REMOVED, clue.kind, reason)),
        clue.subject or clue.span.of(unmarked.text).casefold(),
        IDENTIFIER_FITS if clue.default == "remove" else clue.fits or kind.get("fits", 1.0),
    )
