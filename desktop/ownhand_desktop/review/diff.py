"""Where two texts differ."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

import regex

from ownhand.text.edits import Span, shared_ends

_SENTENCE = regex.compile(r"[^.!?\n]*+[.!?\n]*+")
_WORD = regex.compile(r"\s+|\S+")
_UNSEEN = regex.compile(r"(?<![\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f])\p{Cf}")
# Comparing word by word takes the square of the length.
_LONGEST_COMPARED = 3000
_MOST_LINES, _LONGEST_WORD = 20, 30
_ALIKE = 0.7


def trimmed(old: str, new: str) -> tuple[Span, str]:
    """The one replacement that leaves alone what the two begin and end with."""
    head, tail = shared_ends(old, new)
    return Span(head, len(old) - tail), new[head : len(new) - tail]


def differences(old: str, new: str) -> list[tuple[Span, str]]:
    """Replacements that turn `old` into `new`. One step of editing, as Replace all, has many."""
    span, text = trimmed(old, new)
    if span.start == span.end or not text:
        return [(span, text)] if old != new else []
    found = []
    for block, other in _replacements(_SENTENCE.findall(span.of(old)), _SENTENCE.findall(text)):
        block = block.shifted(span.start)
        words = word_changes(block.of(old), other)
        changed = sum(part.end - part.start for part, _ in words)
        is_alike = changed <= (1 - _ALIKE) * (block.end - block.start)
        parts = words if is_alike else [trimmed(block.of(old), other)]
        found += [(part.shifted(block.start), put) for part, put in parts]
    return found


def line_changes(old: str, new: str) -> list[tuple[Span, str]]:
    """Like `differences`, and quick however much of a long text has changed."""
    before, after = old.split("\n"), new.split("\n")
    if len(before) != len(after):
        return [trimmed(old, new)]
    starts = accumulate((len(line) + 1 for line in before), initial=0)
    changed = [line for line in zip(starts, before, after, strict=False) if line[1] != line[2]]
    compare = differences if len(changed) <= _MOST_LINES else lambda *pair: [trimmed(*pair)]
    return [(span.shifted(at), text) for at, *pair in changed for span, text in compare(*pair)]


def word_changes(old: str, new: str) -> list[tuple[Span, str]]:
    """Replacements of whole words. Those with only a space between them are one."""
    if max(len(old), len(new)) > _LONGEST_COMPARED:
        return [(Span(0, len(old)), new)]
    found: list[tuple[Span, str]] = []
    for span, text in _replacements(_WORD.findall(old), _WORD.findall(new)):
        if found and (between := old[found[-1][0].end : span.start]) == " ":
            earlier, before = found.pop()
            span, text = Span(earlier.start, span.end), before + between + text
        found.append((span, text))
    return found


def widened(text: str, span: Span) -> Span:
    """To whole words."""
    start, end = span.start, span.end
    while start > max(0, span.start - _LONGEST_WORD) and not text[start - 1].isspace():
        start -= 1
    while end < min(len(text), span.end + _LONGEST_WORD) and not text[end].isspace():
        end += 1
    return Span(start, end)


def visible(text: str) -> str:
    """Hidden characters are shown by a mark, and so is spacing that stands alone."""
    if not text.strip():
        text = text.replace(" ", "·").replace("\u00a0", "·")
    return _UNSEEN.sub("¤", text).replace("\n", "¶")


def _replacements(old: Sequence[str], new: Sequence[str]) -> list[tuple[Span, str]]:
    starts = [0, *accumulate(map(len, old))]
    return [
        (Span(starts[first], starts[end]), "".join(new[new_first:new_end]))
        for tag, first, end, new_first, new_end in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal" and (starts[first] < starts[end] or any(new[new_first:new_end]))
    ]
