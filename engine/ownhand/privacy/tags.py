"""Turns the tagger's judgement of each word into whole details."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np
import regex
from numpy.typing import NDArray

from ownhand.text.edits import Span
from ownhand.text.lexicon import GIVEN, WORD, entry
from ownhand.text.sentences import ends_in_abbreviation
from ownhand_resources import table, words

LABELS: list[str] = ["none", *table("stand_ins")["labels"]]
NAMES = ("self", "person", "org", "place")

_LIKELY = 0.1
"""One word of each detail is at least so likely."""
_SURE = 0.3
"""From here on a detail goes even if no stand-in is sound."""
_SHARE, _LEAST_ATTACHED = 0.12, 0.01
"""Its neighbours need only this share of the likeliest's probability."""
_UNCOMMON, _GIVEN_NAME = 0.03, 0.002
"""A name that stays costs more than any other detail, so less will do for a word like one."""
_COSTS = (1.0, 1.0, 0.25, 0.25)
"""Of a miss, for each of `NAMES`."""
_SURE_OF_LABEL = 0.55
_WRITER = regex.compile(r"(?i:me|myself|i|and)|n")
"""A capital N is an initial."""
_JOINTS, _SURE_OF_JOINT = ("and", "or", "but", "so", ",", "."), 0.3
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]++(?:'\p{L}++)*+|[\r\n]\s*+|(\S)\1*+")
_PAIRED = regex.compile(
    r"""\([^()]*\)|\[[^][]*\]|"[^"]*"|“[^“”]*”|\B'[^']*'\B|(\*{1,3}|`)[^*`]+\1"""
)
_BREAK = regex.compile(r"""[()\[\]"“”|<>]+|(?:\r\n|[\r\n])[^\S\r\n]*[\r\n]\s*""")
_JOINT = r"(?<=\w)[-&](?=\w)|(?<=\d)[.:/](?=\d)|(?<=\b\p{L})\.(?=\p{L}\b)"
_JOINED = regex.compile(f"(?={_JOINT})|(?<={_JOINT})")
"""Within "on-call", "6.15" and "p.m"."""
_TWO_CAPITALS = regex.compile(r"\p{Lu}\p{Ll}+ \p{Lu}\p{Ll}+")
_TITLE = regex.compile(r"(?ri)\b(?:mrs?|ms|dr|prof)\.? ")
_LIST_JOINT = regex.compile(r",? (?:and|n|&|or) |, ")
_ABBREVIATION_END = regex.compile(
    r"(?<=\b\p{Lu}\p{Ll}?|\b[ap]\.m)\.(?=,| \p{Ll})|(?<=\p{Lu}\.\p{Lu})\.\Z"
)


@dataclass(frozen=True, order=True)
class Tag:
    span: Span
    label: str
    subject: str = ""
    """The same for every mention of one name."""
    is_sure: bool = True
    """Else it is only listed, if no stand-in is sound and it does not look like a name."""
    clarity: float = 1.0
    """The mean probability of its label, over its words."""


def words_of(text: str) -> list[Span]:
    """Each mark and line break is a word too, so that markup never sticks to a name."""
    return [Span(*match.span()) for match in _WORD.finditer(text)]


@cache
def glue() -> frozenset[str]:
    return words("stand_ins", "prepositions") | words("stand_ins", "determiners")


def tags_of(text: str, spans: Sequence[Span], probabilities: NDArray[np.float32]) -> list[Tag]:
    """From the probabilities of `LABELS` for each word."""
    tags, is_in = list[Tag](), _in_details(text, spans, probabilities)
    for is_detail, run in groupby(range(len(spans)), is_in.__getitem__):
        if not is_detail:
            continue
        for part in _split(text, spans, [*run], probabilities[:, 1:]):
            label = LABELS[1 + probabilities[part, 1:].sum(0).argmax()]
            if core := trimmed(text, Span(spans[part[0]].start, spans[part[-1]].end), label):
                # A name takes its title along, which may have been found by itself.
                start = (
                    tags.pop().span.start if tags and tags[-1].span.overlaps(core) else core.start
                )
                is_sure = bool(probabilities[part, 0].min() < 1 - _SURE)
                own = [number for number in part if spans[number].overlaps(core)]
                clarity = float(probabilities[own, LABELS.index(label)].mean())
                tags.append(
                    Tag(Span(min(start, core.start), core.end), label, "", is_sure, clarity)
                )
    return tags


def _in_details(text: str, spans: Sequence[Span], probabilities: NDArray[np.float32]) -> list[bool]:
    """Each likely word, and the rest of its phrase: half of one has no sound stand-in."""
    telling = 1 - probabilities[:, 0]
    named = probabilities[:, [LABELS.index(label) for label in NAMES]] @ _COSTS
    is_in = telling >= _LIKELY
    for number in np.flatnonzero((named >= _GIVEN_NAME) & ~is_in).tolist():
        is_in[number] = named[number] >= _least_for(spans[number].of(text))
    is_person = probabilities[:, LABELS.index("person")] >= _LIKELY
    for step in (1, -1):
        peak = 0.0
        for number, last in zip(*(range(len(spans))[::step][n:] for n in (1, 0)), strict=False):
            peak = max(peak, telling[last]) * is_in[last]
            if is_in[last] and not is_in[number] and telling[number] > 0:
                first, second = sorted((spans[last], spans[number]))
                # After a name, a hyphen is often a dash.
                is_one = first.end == second.start and _JOINED.match(text, first.end)
                is_near = telling[number] >= max(_SHARE * peak, _LEAST_ATTACHED) or (
                    min(named[last] / _LIKELY, named[number] / _GIVEN_NAME) >= 1
                    and bool(_TWO_CAPITALS.fullmatch(text, first.start, second.end))
                )
                is_in[number] = is_near or bool(is_one and not is_person[last])
    return [*is_in.tolist()]


def trimmed(text: str, span: Span, label: str) -> Span | None:
    """Without the small words and marks at its ends, on which labels disagree."""
    own = [word.shifted(span.start) for word in words_of(span.of(text))]
    real = [word for word in own if word.of(text)[0].isalnum()]
    # The writer must not vanish among "some people".
    real = [word for word in real if label != "person" or not _WRITER.fullmatch(word.of(text))]
    # "An" and "To" can be names.
    solid = [w for w in real if w.of(text).lower() not in glue() or text.startswith("-", w.end)]
    solid = solid or [w for w in real if label in NAMES and w.of(text).istitle()]
    if not solid:
        return None
    start, end = solid[0].start, solid[-1].end
    for pair in _PAIRED.finditer(text, max(0, span.start - 3), span.end + 3):
        if pair.start() < start < pair.end() <= end:
            start = pair.start()
        elif start <= pair.start() < end < pair.end():
            end = pair.end()
    if label == "person" and (title := _TITLE.match(text, max(0, start - 6), start)):
        start = title.start()
    return Span(start, end + bool(_ABBREVIATION_END.match(text, end)))


def joined(text: str, tags: Sequence[Tag]) -> list[Tag]:
    """Details that touch become one, as do names in a list. No row of stand-ins reads well."""
    found: list[Tag] = []
    for tag in _lists_joined(text, tags):
        if found and text[found[-1].span.end : tag.span.start] == " ":
            pair = sorted((found[-1], tag), key=lambda one: one.span.end - one.span.start)
            if not {"self", "person", "point"} & {one.label for one in pair}:
                tag = _united([found.pop(), tag], pair[1].label)
        found.append(tag)
    return found


def _united(tags: Sequence[Tag], label: str) -> Tag:
    is_sure = any(tag.is_sure for tag in tags)
    clarity = min(tag.clarity for tag in tags)
    return Tag(Span(tags[0].span.start, tags[-1].span.end), label, "", is_sure, clarity)


def _lists_joined(text: str, tags: Sequence[Tag]) -> list[Tag]:
    found: list[Tag] = []
    for is_person, group in groupby(tags, lambda tag: tag.label == "person"):
        chain: list[Tag] = []
        for tag in group:
            gap = Span(chain[-1].span.end, tag.span.start).of(text) if chain else ""
            is_new_clause = gap == ", and " and len(chain) == 1
            if is_new_clause or not (is_person and _LIST_JOINT.fullmatch(gap)):
                found += chain
                chain = []
            chain.append(tag)
            # Commas alone may part two clauses.
            if len(chain) > 1 and gap != ", ":
                chain = [_united(chain, "person")]
        found += chain
    return found


def may_be_name(text: str, tag: Tag) -> bool:
    """By its looks: it has a capital, or a word that is no ordinary one."""
    own = WORD.findall(tag.span.of(text)) if tag.label in NAMES else []
    own = [word for word in own if word.lower() not in glue()]
    return any(word[0].isupper() or not entry(word).is_ordinary for word in own)


def _least_for(word: str) -> float:
    """The probability at which it is taken for a name."""
    if entry(word).is_ordinary or not word[0].isalpha():
        return _UNCOMMON if word.istitle() else _LIKELY
    forms = (word, word.removesuffix("'s"), word.removesuffix("s"))
    return _GIVEN_NAME if any(entry(form).has(GIVEN) for form in forms) else _UNCOMMON


def _beside(kinds: NDArray[np.float32], number: int) -> float:
    """The probability of a word's likelier neighbour."""
    return float(kinds[max(number - 1, 0) : number + 2].sum(1).max())


def _split(
    text: str, spans: Sequence[Span], run: Sequence[int], kinds: NDArray[np.float32]
) -> Iterator[list[int]]:
    """Where the label surely changes, and at a weak joint, a stop or half a pair of marks."""
    pairs = [
        Span(*p.span()) for p in _PAIRED.finditer(text, spans[run[0]].start, spans[run[-1]].end)
    ]
    part, label = list[int](), None
    for number in run:
        is_paired = any(map(spans[number].overlaps, pairs))
        word, at = spans[number].of(text), spans[number].start
        is_weak = word.lower() in _JOINTS and not _JOINED.match(text, at)
        is_weak = is_weak and kinds[number].sum() < _SURE_OF_JOINT * _beside(kinds, number)
        is_stop = text.startswith(". ", at) and not ends_in_abbreviation(text, at)
        is_break = not is_paired and (is_weak or is_stop or _BREAK.fullmatch(word))
        best = kinds[number].argmax()
        is_sure = (
            not is_paired
            and word.isalnum()
            and word.lower() not in glue()
            and kinds[number, best] > max(_SURE_OF_LABEL * kinds[number].sum(), _LIKELY)
        )
        if part and (is_break or (is_sure and label not in (None, best))):
            yield part
            part, label = [], None
        if not is_break:
            part, label = [*part, number], best if is_sure else label
    if part:
        yield part
