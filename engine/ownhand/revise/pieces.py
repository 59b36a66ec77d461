"""Cuts a text into the pieces that the rewriter rewords, and leaves its layout alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

import regex

from ownhand.text.document import WORD, as_inner
from ownhand.text.edits import Edit, Span, apply_edits, overlapping
from ownhand.text.identifiers import EMOJI
from ownhand.text.language import foreign_sentences
from ownhand.text.protected import merged, protected_regions
from ownhand.text.sentences import count_words, sentences
from ownhand_resources import words

PLACEHOLDER = "Z{}"
"""What the rewriter has learned to copy, in place of what it must not or cannot read."""
STRAIGHT = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})

# A fragment is answered or padded rather than reworded, so it joins its neighbour or stays.
_FEWEST_WORDS, _JOINED_BELOW, _MOST_JOINED = 4, 5, 20
_RUN_ON, _SHORTEST_CLAUSE, _MOST_WORDS, _MOST_CHARACTERS = 30, 6, 70, 600
_LAYOUT = r"[^\S\n]*(?:(?:[-*+•]|\d+[.)]|\[[ xX]\])[^\S\n]+)*"
_HEADING = r"[^\S\n]*#.*"
# A line that starts in lower case after one with no closing mark is the same line, wrapped.
_WRAP = r"(?<=[^\n]{50}[\w,;]\r?)\n(?=[^\S\n]*\p{L})"
_BLOCK = regex.compile(rf"^(?:{_HEADING}|{_LAYOUT}(?P<prose>(?:[^\n]|{_WRAP})*))", regex.M)
_OPENS_BLOCK = regex.compile(r"[#>]|[-–—•+](?!\d)|(?:\*|\d+[.)])\s")
_MARKUP = regex.compile(r"[*_\[\]>|]")
_EMPHASIS = regex.compile(r"(?<!\w)(\*{1,3}|_{1,3}|~~)(?=\S).{1,200}?(?<=\S)\1(?!\w)")
_SEAM = regex.compile(
    r"""(?:;|\.{2,}|…|[ ][-–—]+[ ]|—)\s*(?:(?:and|but|so)[ ])?(?=\p{L})
    | (?:,[ ]|,?[ ](?:and|but|so)[ ])(?=(?:then[ ])?\L<subjects>\b)""",
    regex.VERBOSE | regex.IGNORECASE,
    subjects=words("pieces", "subjects"),
)
_FACE = rf"(?:\s*(?:{EMOJI.pattern}|(?<!\S)(?:[:;=]-?[()DPp/|]+|<3+|\^_*\^)))"
_FACES, _FACE_SEAM = regex.compile(rf"(?r){_FACE}*"), regex.compile(rf"{_FACE}+ (?=\p{{L}})")
_NO_TOKEN = r"(?:[^\s -~’‘“”…–—£€é]|[{}<~^\\`])"
_UNREADABLE = regex.compile(rf"(?<!\w)\w*?{_NO_TOKEN}(?:\w|{_NO_TOKEN})*|{_NO_TOKEN}+")
_PLAIN_WORDS = regex.compile(r"[A-Za-z][A-Za-z ,'’-]{0,60}")
_MARK = regex.compile(r'"Z\d+"|Z\d+')
_QUOTES = tuple("\"“”„«»'‘’")


@dataclass(frozen=True)
class Piece:
    span: Span
    source: str = field(repr=False)
    """As the rewriter and the guard read it: on one line, with straight marks and placeholders."""
    kept: tuple[str, ...] = field(repr=False)
    """What of `source` must come back exactly."""
    hidden: Mapping[str, str] = field(repr=False)
    """What each placeholder stands for."""
    is_curly: bool = False
    follows_clause: bool = False
    precedes_clause: bool = False

    def fits(self, wording: str) -> bool:
        """Whether it could take this piece's place, with the layout and `kept` as they are."""
        return not _OPENS_BLOCK.match(wording) and self._frame(wording) == self._frame(self.source)

    def restored(self, wording: str) -> str:
        """As it would stand in the text."""
        if self.follows_clause and (first := WORD.match(wording)) and first[0] not in self.kept:
            wording = (as_inner(first[0]) or first[0]) + wording[first.end() :]
        if self.precedes_clause:
            wording = wording.removesuffix(".")
        elif self.source.endswith(".") and wording[-1:].isalnum():
            wording += "."
        if self.is_curly:
            wording = regex.sub(r"(?<=\w)'", "’", wording)
        for mark, hidden in self.hidden.items():
            if wording.endswith(f"{mark}.") and regex.search(r"[.!?]\W\Z", hidden):
                wording = wording[:-1]
            if regex.search(r",\W\Z", hidden):
                wording = wording.replace(f"{mark},", mark)
        return _MARK.sub(lambda mark: self.hidden.get(mark[0], mark[0]), wording)

    def _frame(self, text: str) -> object:
        # A bracket that opens in one piece may close in the next.
        unclosed = text.count("(") - len(regex.findall(r"(?<![:;=]-?)\)", text))
        kept = [len(regex.findall(rf"(?<!\w){regex.escape(k)}(?!\w)", text)) for k in self.kept]
        marks = sorted([*_MARK.findall(text), *_MARKUP.findall(text)])
        return marks, kept, unclosed, text.count('"')


def cut(text: str, locked: Sequence[str] = ()) -> list[Piece]:
    protected, is_curly = kept_spans(text, locked), _is_curly(text)
    found: list[Piece | None] = []
    for block in _BLOCK.finditer(text):
        if block["prose"]:
            for sentence in _sentences(text, Span(*block.span("prose")), protected):
                for span in _clauses(text, sentence, protected):
                    seams = span.start > sentence.start, span.end < sentence.end
                    found.append(_piece(text, span, protected, is_curly, *seams))
    return [piece for piece in found if piece and not foreign_sentences(piece.source)]


def piece_at(text: str, span: Span, locked: Sequence[str] = ()) -> Piece | None:
    """None if it has too few or too many words, or holds a part of a protected span."""
    same = (piece for piece in cut(text, locked) if piece.span == span)
    return next(same, None) or _piece(text, span, kept_spans(text, locked), _is_curly(text))


def kept_spans(text: str, locked: Sequence[str] = ()) -> list[Span]:
    """The protected regions, and the words that the writer has marked for emphasis."""
    marked = (Span(*match.span()) for match in _EMPHASIS.finditer(text))
    return merged([*protected_regions(text, locked), *marked])


def _piece(
    text: str, span: Span, protected: Sequence[Span], is_curly: bool, *seams: bool
) -> Piece | None:
    inside = overlapping(protected, span)
    if any(region.start < span.start or region.end > span.end for region in inside):
        return None
    own, regions = span.of(text), [region.shifted(-span.start) for region in inside]
    regions += [Span(*match.span()) for match in _UNREADABLE.finditer(own)]
    marks = (mark for n in count(1) if (mark := PLACEHOLDER.format(n)) not in own)
    shown, hidden = [], {}
    for region in merged(regions):
        before, after = own[: region.start], own[region.end :]
        is_quoted = before.endswith(_QUOTES) and after.startswith(_QUOTES)
        # A stand-in is left as words, or the rewriter could not fit its grammar to them.
        if is_quoted or not _PLAIN_WORDS.fullmatch(form := region.of(own)):
            region = Span(region.start - is_quoted, region.end + is_quoted)
            form = f'"{next(marks)}"' if is_quoted else next(marks)
            hidden[form] = region.of(own)
        shown.append(Edit(region, form.translate(STRAIGHT), "", ""))
    if any(first.span.overlaps(second.span) for first, second in pairwise(shown)):
        return None
    source = " ".join(apply_edits(own, shown).translate(STRAIGHT).split())
    free = apply_edits(own, [Edit(edit.span, " ", "", "") for edit in shown])
    is_long = count_words(source) > _MOST_WORDS or len(source) > _MOST_CHARACTERS
    if is_long or len(WORD.findall(free)) < _FEWEST_WORDS or hidden.keys() - _MARK.findall(source):
        return None
    kept = tuple(edit.replacement for edit in shown if edit.replacement not in hidden)
    return Piece(span, source, kept, hidden, is_curly, *seams)


def _sentences(text: str, block: Span, protected: Sequence[Span]) -> list[Span]:
    """Short ones go in pairs, and those of one quotation stay together. Faces are left outside."""
    joined: list[Span] = []
    is_pair = True
    for span in (span.shifted(block.start) for span in sentences(block.of(text))):
        last = joined[-1] if joined else span
        sizes = count_words(last.of(text)), count_words(span.of(text))
        is_short = not is_pair and min(sizes) < _JOINED_BELOW and sum(sizes) <= _MOST_JOINED
        is_quoted = joined and overlapping(protected, Span(last.end, span.start))
        if is_pair := bool(is_short or is_quoted):
            joined[-1] = Span(last.start, span.end)
        else:
            joined.append(span)
    faces = (_FACES.match(text, span.start, span.end) for span in joined)
    return [Span(s.start, f.start() if f else s.end) for s, f in zip(joined, faces, strict=True)]


def _clauses(text: str, sentence: Span, protected: Sequence[Span]) -> Iterator[Span]:
    """It is cut after a face, and a run-on where a clause begins. The seam is in neither half."""
    middle = (sentence.start + sentence.end) // 2
    start = max(sentence.start, middle - _MOST_CHARACTERS)
    end = min(sentence.end, middle + _MOST_CHARACTERS)
    kinds = (_FACE_SEAM, _SEAM) if count_words(sentence.of(text)) > _RUN_ON else (_FACE_SEAM,)
    seams = [Span(*seam.span()) for kind in kinds for seam in kind.finditer(text, start, end)]
    for seam in sorted(seams, key=lambda seam: abs(seam.start - middle)):
        head = text[sentence.start : seam.start].rstrip()
        halves = Span(sentence.start, sentence.start + len(head)), Span(seam.end, sentence.end)
        is_whole = min(count_words(half.of(text)) for half in halves) >= _SHORTEST_CLAUSE
        is_inside = overlapping(protected, seam) or head.count("(") > head.count(")")
        # "If it rains, we stay" is one thought.
        is_dependent = head.lower().partition(" ")[0] in words("pieces", "subordinators")
        if is_whole and not is_inside and not (is_dependent and "," not in head):
            for half in halves:
                yield from _clauses(text, half, protected)
            return
    yield sentence


def _is_curly(text: str) -> bool:
    return text.count("’") > text.count("'")
