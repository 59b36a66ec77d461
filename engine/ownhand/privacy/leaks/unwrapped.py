"""A text as the rules for identifiers read it: one dash, one slash, and wrapped lines joined."""

import unicodedata
from bisect import bisect_left, bisect_right

import regex

from ownhand.text.edits import Span
from ownhand.text.lexicon import GIVEN, entry

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("−⁃˗", "-"),
        **dict.fromkeys("⁄∕⧸", "/"),
        **dict.fromkeys("’‘ʼ′´", "'"),
        **dict.fromkeys("“”„″", '"'),
        **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},  # Full-width forms.
        "\t": " ",
        "﹫": "@",
    }
)
_DASH = regex.compile(r"\p{Pd}")
_DIGIT = regex.compile(r"[^\P{Nd}0-9]")
_GAP = regex.compile(
    r"""(?<=\S)(?: (?P<line>[ ]*+(?:\r\n|[\r\n])[ ]*+(?:>[ ]*+)*+)(?=\S) | [ ]{2,}+(?=\S) )""",
    regex.VERBOSE,
)
_EMPHASIS = regex.compile(r"(?<![^\s(\[\"'])(_{1,3})([^\s_].{0,200}?)(?<=\S)\1(?![\w@])")
_REACH = 300
_LAST_WORD = regex.compile(r"(?r)\S+")
_FIRST_WORD = regex.compile(r"\S+")
_NEW_ITEM = regex.compile(
    r"""[-*+•][ ](?!\d{3,4}\b) | \d\d?[.)][ ] | \p{Lu}[\p{L} ]{1,20}:[ ]
    | (?<=\d\s+)\d{1,5}[A-Za-z]?,?[ ]\p{Lu}\p{Ll}  # A street address under a phone number.""",
    regex.VERBOSE,
)
_COLUMN = regex.compile(r"(?<=\A|[\r\n])(?:[ ]*+[\d.,]{1,6}+[ ]*+(?:\r\n|[\r\n]|\Z)){3,}")
_LINK = regex.compile(r"(?i)://|^\W*www\.|\w\.[a-z]{2,12}/")


class Unwrapped:
    """`text`, and the way back to offsets in the original."""

    def __init__(self, original: str) -> None:
        plain = _DASH.sub("-", original.translate(_PLAIN))
        plain = _DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], 0)), plain)
        # To a pattern an underscore is a letter, and an asterisk is not.
        plain = _EMPHASIS.sub(lambda m: f"{'*' * len(m[1])}{m[2]}{'*' * len(m[1])}", plain)
        self._gaps, self._lost = list[int](), [0]
        in_column = {at for column in _COLUMN.finditer(plain) for at in range(*column.span())}
        pieces, position, word = [], 0, ""
        for gap in _GAP.finditer(plain):
            piece = plain[position : gap.start()]
            last = _LAST_WORD.match(piece, max(0, len(piece) - _REACH))
            assert last
            # A long link can be cut more than once.
            word = (word if last.start() == 0 else "")[:_REACH] + last[0]
            filling = "\n" if gap.start() in in_column else _filling(gap, word)
            word = "" if filling else word
            pieces += [piece, filling]
            position = gap.end()
            self._gaps.append(gap.start() - self._lost[-1] + len(filling))
            self._lost.append(self._lost[-1] + len(gap[0]) - len(filling))
        self.text = "".join([*pieces, plain[position:]])

    def span(self, span: Span) -> Span:
        start = span.start + self._lost[bisect_right(self._gaps, span.start)]
        return Span(start, span.end + self._lost[bisect_left(self._gaps, span.end)])


def _filling(gap: regex.Match[str], before: str) -> str:
    """What a gap stands for: the end of a line, a space, or nothing."""
    text = gap.string
    if not gap["line"]:
        return " "
    if _NEW_ITEM.match(text, gap.end()):
        return "\n"
    after = _FIRST_WORD.match(text, gap.end(), gap.end() + _REACH)
    assert after
    return "" if _is_cut(before, after[0]) else " "


def _is_cut(before: str, after: str) -> bool:
    """Whether these are two parts of one string."""
    rest = after.rstrip(".,;:!?)\"'>")
    if not rest or regex.match(r"(?i)\W*(?:\w+://|www\.)", after):
        return False
    is_word = rest.replace("'", "").isalpha() and (entry(rest).is_ordinary or rest.istitle())
    if _LINK.search(before):
        if before[-1] in "=&%_-?#" or before.endswith("://"):
            return not is_word or before[-1] not in "?-"
        is_part = regex.search(r"[=&%_?#]|\w/|\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]|^[/.]\w", rest)
        is_open = before[-1] == "/" or regex.search(r"=[\w%-]+$", before)
        is_closed = before[-1] in ",;)>" or "@" in rest
        return not is_closed and bool(is_part or (is_open and not is_word and len(rest) > 2))
    if "@" in before[1:]:
        is_open = regex.search(r"@[\w-]*\.?$|-$", before)
        return bool(is_open or regex.match(r"\.\w|(?:com|org|net|edu|gov|uk|co\.\w+)$", rest))
    if regex.match(r"[\w.'+-]*@[\w-]+\.\w", after):
        return after[0] in "@._" or _opens_address(before)
    if before[-1] in "-/_\\":
        return len(before) > 1 and before[-2].isalnum() and after[0].isalnum()
    if before[-1] in ".:":
        is_dotted = regex.search(r"[\da-f][.:][\da-f]+.$", before) or regex.match(
            r"\d+[.:]\d", after
        )
        return bool(is_dotted and regex.search(r"\d", before) and regex.match(r"\w*\d", after))
    return before[-1].isalnum() and bool(regex.match(r"[-/._\\]\w", after))


def _opens_address(before: str) -> bool:
    """Whether the last word of a line is the start of the e-mail address on the next."""
    if not regex.fullmatch(r"[<(\"']?[a-z][\w.'+-]*|\w+[._][\w.'+-]+", before):
        return False
    known = entry(before.strip("<(\"'.") or ".")
    return not known.is_ordinary or (before.endswith(".") and known.has(GIVEN))
