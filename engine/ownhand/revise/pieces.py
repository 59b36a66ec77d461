"""Cuts a text into the pieces that the model rewords, and leaves its layout alone.

The model sees a piece without the text before it, whose words it would mix into its answer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from ownhand.text.edits import Span
from ownhand.text.protected import protected_regions
from ownhand.text.sentences import count_words, sentences

# A fragment is answered or padded rather than reworded, so it joins its neighbour or stays.
_FEWEST_WORDS, _JOINED_BELOW, _MOST_WORDS = 4, 7, 45
_LONGEST_COPIED = 24
"""Characters of a protected span. A longer one is shown to the model as a numbered mark."""
_LAYOUT = r"[^\S\n]*(?:(?:[-*+•]|\d+[.)]|\[[ xX]\])[^\S\n]+)*"
_HEADING = r"[^\S\n]*#.*"
# A line that starts in lower case after one with no closing mark is the same line, wrapped.
_WRAP = r"(?<=[^\n]{50}[\w,;]\r?)\n(?=[^\S\n]*\p{L})"
_BLOCK = regex.compile(rf"^(?:{_HEADING}|{_LAYOUT}(?P<prose>(?:[^\n]|{_WRAP})*))", regex.M)
_OPENS_BLOCK = regex.compile(r"[#>]|[-–—•+](?!\d)|(?:\*|\d+[.)])\s")
_MARKUP = regex.compile(r"[*_`\[\]<>|\\]|~~|\ufffd")
_CLAUSE_END = regex.compile(r"(?:[;,]|\.{2,}|…| [-–—]+)\s+")
_EMPHASIS = regex.compile(r"(?<!\w)(\*{1,3}|_{1,3}|~~)(?=\S).{1,200}?(?<=\S)\1(?!\w)")
_WORD = regex.compile(r"\p{L}+(?:['’]\p{L}+)*")


@dataclass(frozen=True)
class Piece:
    span: Span
    source: str = field(repr=False)
    """As the model and the guard see it: on one line, with marks for long protected spans."""
    kept: Sequence[str] = field(repr=False)
    """What of `source` must come back exactly."""
    hidden: Sequence[tuple[str, str]] = field(repr=False)
    """Each mark, and what it stands for."""

    def fits(self, wording: str) -> bool:
        """Whether it could take this piece's place, and leave the layout as it is."""
        is_prose = len(wording.splitlines()) == 1 and not _OPENS_BLOCK.match(wording)
        same_markup = sorted(_MARKUP.findall(wording)) == sorted(_MARKUP.findall(self.source))
        return is_prose and same_markup and _unclosed(wording) == _unclosed(self.source)

    def restored(self, wording: str) -> str:
        if not self.hidden:
            return wording
        stands_for = dict(self.hidden)
        marks = "|".join(map(regex.escape, stands_for))
        return regex.sub(marks, lambda mark: stands_for[mark[0]], wording)


def cut(text: str, locked: Sequence[str] = ()) -> list[Piece]:
    protected = kept_spans(text, locked)
    found: list[Piece] = []
    for block in _BLOCK.finditer(text):
        if block["prose"]:
            whole = Span(*block.span("prose"))
            near = [span for span in protected if span.overlaps(whole)]
            for span in _joined(text, [*_sentences(text, whole, near)], near):
                if piece := piece_at(text, span, near):
                    found.append(piece)
    return found


def kept_spans(text: str, locked: Sequence[str] = ()) -> list[Span]:
    """The protected regions, and the words that the writer has marked for emphasis."""
    protected = protected_regions(text, locked)
    marked = (Span(*match.span()) for match in _EMPHASIS.finditer(text))
    return sorted([*protected, *(m for m in marked if not any(map(m.overlaps, protected)))])


def piece_at(text: str, span: Span, protected: Sequence[Span]) -> Piece | None:
    """None if it has too few words of the writer's own, or holds a part of a protected span."""
    inside = [region for region in protected if region.overlaps(span)]
    if any(region.start < span.start or region.end > span.end for region in inside):
        return None
    edges = [span.start, *(edge for region in inside for edge in (region.start, region.end))]
    free = [text[a:b] for a, b in zip(edges[::2], [*edges[1::2], span.end], strict=True)]
    if len(_WORD.findall(" ".join(free))) < _FEWEST_WORDS:
        return None
    marks = (f"[{number}]" for number in range(1, 999) if f"[{number}]" not in span.of(text))
    kept, hidden = [], []
    for words in (region.of(text) for region in inside):
        if len(words) > _LONGEST_COPIED or words != " ".join(words.split()):
            hidden.append((next(marks), words))
            words = hidden[-1][0]
        kept.append(words)
    source = "".join(part for pair in zip(free, [*kept, ""], strict=True) for part in pair)
    return Piece(span, " ".join(source.split()), tuple(kept), tuple(hidden))


def _sentences(text: str, block: Span, protected: Sequence[Span]) -> Iterator[Span]:
    """A very long one is cut between its clauses."""
    for sentence in (span.shifted(block.start) for span in sentences(block.of(text))):
        start = sentence.start
        for gap in _CLAUSE_END.finditer(text, sentence.start, sentence.end):
            head, rest = (count_words(text[start:end]) for end in (gap.start(), sentence.end))
            is_free = not any(Span(*gap.span()).overlaps(region) for region in protected)
            if rest > _MOST_WORDS and min(head, rest - head) >= _MOST_WORDS // 3 and is_free:
                yield Span(start, gap.start() + len(gap[0].rstrip()))
                start = gap.end()
        yield Span(start, sentence.end)


def _joined(text: str, spans: Sequence[Span], protected: Sequence[Span]) -> list[Span]:
    """Short sentences go in pairs, and the sentences of one quotation stay together."""
    joined, is_pair = list(spans[:1]), False
    for previous, span in pairwise(spans):
        gap = Span(previous.end, span.start)
        sizes = count_words(joined[-1].of(text)), count_words(span.of(text))
        is_short = not is_pair and min(sizes) < _JOINED_BELOW and sum(sizes) <= _MOST_WORDS // 2
        if is_pair := is_short or any(map(gap.overlaps, protected)):
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return [span for span in joined if count_words(span.of(text)) <= 2 * _MOST_WORDS]


def _unclosed(text: str) -> int:
    """A bracket that opens in one piece may close in the next."""
    return text.count("(") - len(regex.findall(r"(?<![:;=]-?)\)", text))
