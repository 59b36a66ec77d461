"""Someone else's words: between quotation marks, in a block, or in tags."""

from collections.abc import Iterator

import regex

from ownhand.text.edits import Span

_BREAK = r"\n\s*\n"
_OPENS_PARAGRAPH = r"(?<=\n\s*\n[ \t]*)"
# After an empty line, a mark that opens is only the same quotation going on.
_STRAIGHT = rf"""(?:[^"“”]|{_OPENS_PARAGRAPH}["“](?=\w)|(?<=\d)"(?=[ ][a-z][^"\n]*\S"(?!\w))
    |“[^"“”]{{1,500}}+”)"""
_CURLY = rf"""(?:[^"“”]|{_OPENS_PARAGRAPH}“|“[^“”]{{1,500}}+”(?=[^“”]{{0,2000}}+”)
    |"(?=[^”]{{0,2000}}+”))"""
_ELISION = r"(?i:em|til|till|cause|cos|cuz|bout|round|n|tis|twas|\d\ds?)\b"
# "the nurses’ station" and "goin’ home" close nothing if a mark that can close comes later.
_APOSTROPHE = rf"""(?<=\w)['’](?=\w) | (?<=[ ])['’](?={_ELISION})
    | (?<=\w{{2}}(?:[^\Wiu]s|in)|\bo)(?<!\bthanks)['’](?=[ ]\w)"""
_SINGLE = rf"(?:(?!{_BREAK})[^'‘’]|{_APOSTROPHE})"

# The marks around a quotation are the writer's; what is between them is someone else's.
QUOTATION = regex.compile(
    rf"""(?<![\w"])"(?P<inside>{_STRAIGHT}{{0,5000}}+)
      (?:(?<!{_BREAK}[^"]*)|(?<=\S)(?=.(?!\w)))(?P<close>["”])
    | “(?P<inside>{_CURLY}{{0,5000}}+)(?:(?=”)|(?<!{_BREAK}[^“]*)|(?<=\S)(?=.(?!\w)))(?P<close>["”])
    | „(?P<inside>[^„“”"]{{1,2000}}+)(?P<close>[“”"]) | «(?P<inside>[^«»]{{1,5000}}+)(?P<close>»)
    | [「『](?P<inside>[^」』]{{1,2000}}+)[」』] | &quot;(?P<inside>[^\n]{{1,2000}}?)&quot;
    | (?<![\w"])["“„«](?P<inside>(?:(?!{_BREAK})[^"“”«»])*+)(?P<close>["”»])?
    | (?<!\d)["“](?P<inside>(?:(?!{_BREAK})[^"“”]){{1,2000}}+)(?P<close>["”])
    | (?<![\w'’])(?:‘|'(?!{_ELISION}))(?=\S)(?P<inside>{_SINGLE}{{1,1500}})(?<=\S)['’](?!\w)
    | (?:(?<![\w'’])‘|(?<=(?:\A|[:\n])[ ]*)'(?!{_ELISION}))(?=\w)
      (?P<inside>(?:[^'‘’]|{_APOSTROPHE}|{_OPENS_PARAGRAPH}['‘]){{1,3000}})
      (?<=\S)['’](?!\w|[ ]\w)""",
    regex.VERBOSE,
)
_BLOCK = regex.compile(
    r"""^[ ]{0,3}(?:>|&gt;).*+(?:\n[^\S\n]*+\S.*+)*+
    | ^-{2,}[ ]?(?:original|forwarded)[ ]message[ ]?-{2,}(?s:.*+)
    | ^begin[ ]forwarded[ ]message:(?s:.*+)""",
    regex.VERBOSE | regex.MULTILINE | regex.IGNORECASE,
)


def find_quotations(text: str) -> Iterator[Span]:
    yield from (Span(*match.span("inside")) for match in QUOTATION.finditer(text))
    yield from (Span(*match.span()) for match in _BLOCK.finditer(text))
