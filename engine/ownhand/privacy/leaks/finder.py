"""Runs the rules and the tagger, settles which of them has each place, and makes the findings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import regex

from ownhand.privacy.details import telling
from ownhand.privacy.finding import DOUBTFUL, REMOVED, Finding
from ownhand.privacy.leaks import addresses, echoes, identifiers, links, phrases, signatures, tagged
from ownhand.privacy.leaks.clue import TAKEN, Clue, pattern
from ownhand.privacy.leaks.stand_ins import NAME_KINDS, PLACEHOLDER
from ownhand.privacy.marks import Unmarked
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.text.edits import Edit, Span
from ownhand.text.lexicon import entry
from ownhand_resources import table

_BLOB = regex.compile(r"\S{2000,}")
_ROOM = r"<address_units>\.?\s?\#?\w{1,5}"
_IDENTIFIER_FITS = 0.001


def find_leaks(
    text: str,
    samples: Sequence[str] = (),
    terms: Iterable[str] = (),
    locked: Iterable[str] = (),
    checkpoint: Checkpoint = unwatched,
    *,
    is_account: bool = False,
) -> list[Finding]:
    """`is_account` says that the text is part of a post that has telling details."""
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
    addressed = list(_with_terms(addresses.find(board.text), own_terms))
    # A room or a street alone may have a plain phrase, which then goes first.
    rooms = [
        clue
        for clue in addressed
        if pattern(_ROOM).fullmatch(clue.span.of(clean)) or clue.default == "keep"
    ]
    board.take((clue for clue in addressed if clue not in rooms), 0.1)
    board.take(own_terms, 0.1)
    board.take(phrases.find(board.text, "birthdays"), 0.1)
    board.take(signatures.find(board.text), 0.1)
    details = telling.find(board.text, board.clues, is_account, part(checkpoint, 0.1, 0.6))
    board.take((c for c in details if c.default != "keep" or c.kind in NAME_KINDS), 0.6)
    board.take(rooms, 0.6)
    board.take(details, 0.6)
    board.take(phrases.find(board.text, "disclosures"), 0.6)
    board.take(map(_doubtful, phrases.find(board.text, "mentions")), 0.7)
    board.take(map(_doubtful, board.trimmed(tagged.find(board.text, board.clues))), 0.8)
    board.take(phrases.find(board.text, "details"), 0.9)
    board.take(echoes.regional_spellings(board.text), 0.9)
    if samples:
        board.take(echoes.misspellings(board.text, samples), 0.92)
        board.take(echoes.rare_phrases(board.text, samples), 0.95)
    kept = [clue.span for clue in echoes.terms(clean, locked)]
    settled = (replace(c, default="keep") if _is_locked(c, kept) else c for c in board.clues)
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
            start, end = clue.reach.start, clue.reach.end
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
            longest = max(free, key=lambda match: len(match[0]), default=None)
            # One ordinary word that is left over, such as "starts", tells nothing.
            if longest and not entry(longest[0]).is_ordinary:
                yield replace(clue, span=Span(*longest.span()), detail=None)


def _doubtful(clue: Clue) -> Clue:
    return replace(clue, fits=DOUBTFUL)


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
        _IDENTIFIER_FITS if clue.default == "remove" else clue.fits or kind.get("fits", 1.0),
    )
