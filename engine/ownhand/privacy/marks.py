"""Characters that cannot be seen, or pass for others. They can mark one copy of a document."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

import regex

from ownhand.privacy.finding import HIDDEN_MARK, Finding
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand_resources import table

_INVISIBLE = (
    r"[[\p{Default_Ignorable_Code_Point}\p{Cc}\ufff9-\ufffb\u206a-\u206f]--[\t\n\r\v\f\x85]]"
)
# What a terminal reads as a colour, a title or a link (ECMA-48). A title can name the user.
_TERMINAL_CODE = (
    r"(?:\x1b\[|\x9b)[\x30-\x3f]*+[\x21-\x2f]*+[\x40-\x7e]"
    r"|(?:\x1b[\]PX^_]|\x9d)[^\x07\x1b\x9c\n]{0,2000}+(?:\x07|\x1b\\|\x9c)"
    r"|\x1b(?:[()*+][0-9A-Z]|[78=>])"
)
_SUSPECT = regex.compile(
    rf"(?V1)(?P<invisible>{_TERMINAL_CODE}|{_INVISIBLE})|(?P<space>[\p{{Zs}}\u2800--[ ]])"
    r"|(?P<line>[\u2028\u2029\x85\v\f])"
)
_PICTURE = r"\p{Extended_Pictographic}"
_JOINING = r"[\p{Arabic}\p{Syriac}\p{Nko}\p{Mongolian}]"
_INDIC = r"[\u0900-\u0dff\u1000-\u109f\u1780-\u17ff]"
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}](?<=\p{L})")
_FLAGS = "|".join("".join(chr(0xE0000 + ord(c)) for c in f"gb{n}") for n in ("eng", "sct", "wls"))
# Where an invisible character is part of how the text is spelled. Never two in a row.
_NEEDED = regex.compile(
    rf"""(?<={_PICTURE})[\ufe0e\ufe0f]
    | (?<=[\d\#*])\ufe0f(?=\u20e3)
    | (?<={_PICTURE}[\ufe0f\p{{Emoji_Modifier}}]?)\u200d(?={_PICTURE})
    | (?<=\U0001f3f4)(?:{_FLAGS})\U000e007f
    | (?<={_JOINING}\p{{M}}*|{_INDIC})[\u200c\u200d]
    | (?<=[\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}])\u200b
    | (?<=\p{{Han}})[\ufe00-\ufe02\U000e0100-\U000e01ef]
    | (?<=\p{{Mongolian}})[\u180b-\u180f\u202f]
    | (?<=[\p{{Han}}\p{{Hiragana}}\p{{Katakana}}\u3001\u3002])\u3000
    """,
    regex.VERBOSE,
)
_DIRECTION_HINTS = "\u200e\u200f\u061c"
_BESIDE = 3
_WORD = regex.compile(rf"(?V1)[\p{{L}}\p{{M}}\d]++(?:{_INVISIBLE}++[\p{{L}}\p{{M}}\d]++)*+")
_LATIN = regex.compile(r"\p{Latin}")
_STYLED = regex.compile(r"[\uff10-\uff19\uff21-\uff3a\uff41-\uff5a\U0001d400-\U0001d7ff\u212a]")

_REASONS = {
    "invisible": "An invisible character. It can mark which copy of a document you had.",
    "space": "An unusual space. It can show the program or the document that the text came from.",
    "line": "An unusual line break. It can show the program that the text came from.",
    "letter": "A character that only looks like the usual one. It can mark your copy of a text.",
}


class Unmarked:
    """A text without its hidden marks, and the way back to offsets in the original."""

    def __init__(self, original: str, marks: Iterable[Finding] | None = None) -> None:
        found = find_marks(original) if marks is None else marks
        self.findings = sorted(found, key=lambda finding: finding.span.start)
        edits = [finding._removal for finding in self.findings]
        self.text = apply_edits(original, edits)
        self._gaps, self._lost = list[int](), [0]
        for edit in edits:
            if edit.growth:
                self._gaps.append(edit.span.start - self._lost[-1])
                self._lost.append(self._lost[-1] - edit.growth)

    def span(self, span: Span) -> Span:
        """Marks at either end are left outside."""
        start = span.start + self._lost[bisect_right(self._gaps, span.start)]
        return Span(start, max(start, span.end + self._lost[bisect_left(self._gaps, span.end)]))

    def edit(self, edit: Edit) -> Edit:
        return replace(edit, span=self.span(edit.span))


def find_marks(text: str) -> Iterator[Finding]:
    yield from _unseen(text)
    yield from _look_alikes(text)


def _unseen(text: str) -> Iterator[Finding]:
    runs: list[tuple[str, Span]] = []
    needed_until = 0
    for match in _SUSPECT.finditer(text):
        kind, (start, end) = str(match.lastgroup), match.span()
        if start >= needed_until and (needed := _NEEDED.match(text, start)):
            needed_until = needed.end()
        if start < needed_until or _sets_direction(text, start):
            continue
        if kind == "invisible" and runs and runs[-1][0] == kind and runs[-1][1].end == start:
            start = runs.pop()[1].start
        runs.append((kind, Span(start, end)))
    for kind, span in runs:
        yield _finding(text, span, {"invisible": "", "space": " ", "line": "\n"}[kind], kind)


def _sets_direction(text: str, position: int) -> bool:
    """One mark beside Arabic or Hebrew letters puts their punctuation on the proper side."""
    if text[position] not in _DIRECTION_HINTS or (
        position and text[position - 1] in _DIRECTION_HINTS
    ):
        return False
    return bool(_RIGHT_TO_LEFT.search(text, max(0, position - _BESIDE), position + _BESIDE + 1))


def _look_alikes(text: str) -> Iterator[Finding]:
    if text.isascii():
        return
    twins = _twins()
    for line in regex.finditer(r"[^\n]+", text):
        words = list(_WORD.finditer(text, *line.span()))
        for number, word in enumerate(words):
            if word[0].isascii() or _is_foreign(word[0]):
                continue
            beside = [*words[max(0, number - 1) : number], *words[number + 1 : number + 2]]
            # A word made only of twins, such as the Russian for "garbage", is foreign too, unless
            # it stands among English words. A lone Greek letter is mathematics.
            is_among_latin = bool(beside) and all(_LATIN.search(other[0]) for other in beside)
            is_disguised = _LATIN.search(word[0]) or (is_among_latin and _is_english(word[0]))
            for position, letter in enumerate(word[0], start=word.start()):
                span = Span(position, position + 1)
                if _STYLED.match(letter):
                    yield _finding(text, span, unicodedata.normalize("NFKC", letter), "letter")
                elif letter in twins and is_disguised:
                    yield _finding(text, span, twins[letter], "letter")


def _is_foreign(word: str) -> bool:
    """Whether it has a letter of another script that passes for no Latin one."""
    letters = (letter for letter in word if letter.isalpha() and letter not in _twins())
    return any(not (_LATIN.match(c) or _STYLED.match(c) or _SUSPECT.match(c)) for c in letters)


def _is_english(word: str) -> bool:
    from ownhand.text.lexicon import entry

    if len(word) == 1:
        return word in "\u0430\u0410\u0406"  # Cyrillic twins of "a", "A" and "I".
    return bool(entry("".join(_twins().get(letter, letter) for letter in word)).authors)


@cache
def _twins() -> dict[str, str]:
    return {twin: latin for latin, twins in table("look_alikes").items() for twin in twins}


def _finding(text: str, span: Span, plain: str, kind: str) -> Finding:
    reason = _REASONS[kind]
    removal = Edit(span, plain, HIDDEN_MARK, reason)
    return Finding(span, HIDDEN_MARK, reason, "remove", None, removal, span.of(text)[0])
