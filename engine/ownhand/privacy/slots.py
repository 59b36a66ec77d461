"""A detail with the small words and marks that may have to change with it, and the edit of both."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from ownhand.privacy.tags import Tag, glue, words_of
from ownhand.text.edits import Edit, Span
from ownhand_resources import words

_REACH = 60
_MARKUP = [
    (regex.compile(f"(?r){opening}"), regex.compile(closing))
    for opening, closing in (
        (r"\*{1,3}", r"\*{1,3}"),
        (r"_{1,3}", r"_{1,3}"),
        ("`", "`"),
        ("~~", "~~"),
        (r"\[", r"\]\([^()\s]*\)"),
        (r"<\w[^<>]*>", r"</\w+>"),
        (r"\[\w+(?:=[^][]*)?\]", r"\[/\w+\]"),
    )
]
_BRACKETS = {"(": ")", '"': '"', "“": "”", "'": "'", "‘": "'"}
_LEADS = (",", "-", "–", "—")
_SENTENCE_START = regex.compile(r"""(?r)(?:\A|[.!?]["”)]?\s|[\r\n])[\s#>*•"“(-]*""")
_CAPITAL = regex.compile(r"[\W_]{0,8}\p{Lu}")
_FOLLOWING = regex.compile(r"(?P<stop>[.!?]+(?!\S))?(?P<gap>[ \t]*)(?P<word>\p{Ll}++(?!\p{Lu}))?")
_WRAP = regex.compile(r"(?:\r\n|[\r\n])[ \t]*")


@dataclass(frozen=True)
class Slot:
    tag: Tag
    core: Span
    """The detail, and the markup that holds nothing else."""
    before: Sequence[Span]
    after: Sequence[Span]
    limits: Span
    """How far its edit may reach without meeting another."""

    @property
    def span(self) -> Span:
        return Span([*self.before, self.core][0].start, [self.core, *self.after][-1].end)

    def words(self, text: str) -> str:
        """On one line, without the markup."""
        head, tail = Span(self.span.start, self.core.start), Span(self.core.end, self.span.end)
        return " ".join((head.of(text) + self.tag.span.of(text) + tail.of(text)).split())

    def edit(self, text: str, stand_in: str, previous: Edit | None) -> Edit:
        """The least that must change for the slot to read `stand_in`."""
        before, after, new = list(self.before), list(self.after), stand_in.strip()
        while before and (kept := regex.match(_whole(before[0].of(text)), new, regex.I)):
            before, new = before[1:], new[kept.end() :].lstrip()
        while after and new.endswith(mark := after[-1].of(text)):
            after, new = after[:-1], new.removesuffix(mark).rstrip()
        start, end = [*before, self.core][0].start, [self.core, *after][-1].end
        floor = max(self.limits.start, previous.span.end if previous else 0)
        # It opens the sentence too, if all that came before it is left out.
        is_next = previous and previous.span.end == start and not previous.replacement
        opening = previous.span.start if previous and is_next else start
        is_first = opens_sentence(text, opening)
        is_capital = is_first and bool(_CAPITAL.match(text, opening))
        space_start = floor + len(text[floor:start].rstrip())
        if new and (new[0].isalnum() or new[0] in '(["“'):
            space = " " if text[start] in _LEADS and start == space_start > 0 else ""
            new = space + (new[0].upper() + new[1:] if is_capital else new)
        elif new or not is_first:
            start = space_start
        else:
            following = _FOLLOWING.match(text, end, self.limits.end)
            assert following
            end = following.end("gap")
            if is_capital and following["word"] and not following["stop"]:
                end, new = following.end(), following["word"].capitalize()
            start = space_start if end == len(text) and not new else start
        return Edit(Span(start, end), new, self.tag.label, "")


def edits_of(text: str, slots: Sequence[Slot], stand_ins: Iterable[str]) -> list[Edit]:
    """They never overlap."""
    edits: list[Edit] = []
    for slot, stand_in in zip(slots, stand_ins, strict=True):
        edits.append(slot.edit(text, stand_in, edits[-1] if edits else None))
    return edits


def opens_sentence(text: str, position: int) -> bool:
    found = _SENTENCE_START.match(text, max(0, position - _REACH), position)
    return bool(found) and text[position] not in _LEADS


def slots_of(text: str, tags: Sequence[Tag], taken: Sequence[Span] = ()) -> list[Slot]:
    """None of them reaches into another, or into what is `taken`."""
    owners = {tag.span: tag for tag in tags}
    spans, slots, floor = sorted([*owners, *taken]), list[Slot](), 0
    for span, following in pairwise([*spans, Span(len(text), len(text))]):
        if span in owners:
            slots.append(_widened(text, owners[span], Span(floor, following.start)))
        floor = max(floor, slots[-1].span.end if span in owners else span.end)
    for number, (slot, later) in enumerate(pairwise(slots.copy())):
        end = min(slot.limits.end, later.span.start)
        slots[number] = replace(slot, limits=Span(slot.limits.start, end))
    return slots


def _widened(text: str, tag: Tag, limits: Span) -> Slot:
    core = _with_markup(text, tag.span, limits)
    near = Span(max(limits.start, core.start - _REACH), min(limits.end, core.end + _REACH))
    left = [w.shifted(near.start) for w in words_of(text[near.start : core.start])]
    # After a small word, a line break is only a wrapped line.
    wraps = {b for a, b in pairwise(left) if a.of(text) in glue() and _WRAP.fullmatch(b.of(text))}
    left = [word for word in left if word not in wraps]
    right = [w.shifted(core.end) for w in words_of(text[core.end : near.end])]
    before, after = list[Span](), list[Span]()

    def enclose() -> None:
        if left and right and _BRACKETS.get(left[-1].of(text)) == right[0].of(text):
            before.insert(0, left.pop())
            after.append(right.pop(0))

    enclose()
    for kind in ("determiners", "prepositions", "prepositions"):
        if left and left[-1].of(text).lower() in words("stand_ins", kind):
            before.insert(0, left.pop())
    enclose()
    # A name below "Regards," takes the comma along.
    if tag.label == "self" and len(left) > 1 and left[-1].of(text).isspace():
        left = left[:-1] if left[-2].of(text) == "," else left
    start = [*before, core][0].start
    is_joined = left and left[-1].of(text) == "-" and left[-1].end == start
    if is_aside := bool(left) and left[-1].of(text) in _LEADS and not is_joined:
        is_aside = not opens_sentence(text, start) or left[-1].of(text) == ","
    # So does a signature its dash.
    if is_aside or (tag.label == "self" and left and left[-1].of(text) in _LEADS):
        before.insert(0, left.pop())
    if right and right[0].of(text) == "," and (is_aside or opens_sentence(text, start)):
        after.append(right[0])
    return Slot(tag, core, before, after, limits)


def _with_markup(text: str, span: Span, limits: Span) -> Span:
    for opening, closing in _MARKUP:
        before = opening.match(text, max(limits.start, span.start - 300), span.start)
        if before and (after := closing.match(text, span.end, limits.end)):
            return _with_markup(text, Span(before.start(), after.end()), limits)
    return span


def _whole(word: str) -> str:
    return regex.escape(word) + (r"\b" if word.isalpha() else "")
