"""Every change to a text is an Edit against the untouched original."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True, order=True)
class Span:
    """Python character offsets; `end` is exclusive."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, offset: int) -> "Span":
        return Span(self.start + offset, self.end + offset)

    def overlaps(self, other: "Span") -> bool:
        """An empty span overlaps only a span that it lies strictly inside."""
        return self.start < other.end and other.start < self.end

    def touches(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(frozen=True)
class Edit:
    span: Span
    replacement: str
    kind: str
    reason: str
    alternatives: tuple[str, ...] = ()
    """Other replacements for the same span that the guard allowed, the best first."""

    def shifted(self, offset: int) -> "Edit":
        return replace(self, span=self.span.shifted(offset))

    @property
    def growth(self) -> int:
        return len(self.replacement) - (self.span.end - self.span.start)


def enclosing(spans: Sequence[Span]) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))


def numbers_at(spans: Sequence[Span], span: Span) -> range:
    """The numbers of those of `spans`, which are sorted and disjoint, that overlap `span`."""
    first = bisect_right(spans, span.start, key=lambda other: other.end)
    return range(first, bisect_left(spans, span.end, key=lambda other: other.start))


def overlapping(spans: Sequence[Span], span: Span) -> list[Span]:
    return [spans[number] for number in numbers_at(spans, span)]


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces: list[str] = []
    position = 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        if not position <= edit.span.start <= edit.span.end <= len(text):
            raise ValueError("Edits overlap, or lie outside the text.")
        pieces += [text[position : edit.span.start], edit.replacement]
        position = edit.span.end
    return "".join([*pieces, text[position:]])


def landed(edits: Iterable[Edit]) -> list[tuple[Span, Edit]]:
    """Where each replacement lies in the edited text."""
    found, shift = [], 0
    for edit in sorted(edits, key=lambda edit: edit.span):
        start = edit.span.start + shift
        found.append((Span(start, start + len(edit.replacement)), edit))
        shift += edit.growth
    return found


def compose(original: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """Restate `second`, made against the result of `first`, against `original`.

    Edits that interfere become one, so each edit returned can be accepted or rejected by itself.
    """
    middle = apply_edits(original, first)
    placed: list[tuple[Span, bool, Edit]] = [(edit.span, False, edit) for edit in second]
    placed += [(span, True, edit) for span, edit in landed(first)]

    groups: list[tuple[Span, list[tuple[bool, Edit]]]] = []
    for span, is_first, edit in sorted(placed, key=lambda item: item[0]):
        if groups and _interfere(groups[-1][0], span):
            reach, members = groups.pop()
            groups.append(
                (Span(reach.start, max(reach.end, span.end)), [*members, (is_first, edit)])
            )
        else:
            groups.append((span, [(is_first, edit)]))

    composed: list[Edit] = []
    shift = 0
    for reach, members in groups:
        earlier = [edit for is_first, edit in members if is_first]
        later = [edit for is_first, edit in members if not is_first]
        start = reach.start - shift
        shift += sum(edit.growth for edit in earlier)
        span = Span(start, reach.end - shift)
        replacement = apply_edits(reach.of(middle), [edit.shifted(-reach.start) for edit in later])
        if replacement != span.of(original):
            reason = " ".join(dict.fromkeys(edit.reason for edit in later + earlier))
            composed.append(Edit(span, replacement, (later + earlier)[0].kind, reason))
    return composed


def _interfere(first: Span, second: Span) -> bool:
    has_empty = first.start == first.end or second.start == second.end
    return first.overlaps(second) or (has_empty and first.touches(second))


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many characters or words both begin with, and how many of the rest they end with."""
    head = _shared_length(old, new)
    return head, _shared_length(old[head:][::-1], new[head:][::-1])


def _shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    """Of their beginnings. By halves, since this runs at every keystroke."""
    low, high = 0, min(len(first), len(second))
    while low < high:
        middle = (low + high + 1) // 2
        if first[low:middle] == second[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
