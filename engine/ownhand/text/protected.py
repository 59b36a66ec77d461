"""Regions that no change of style may touch."""

from collections.abc import Iterable

import regex

from ownhand.text import identifiers
from ownhand.text.edits import Span

# The marks around a quotation are the writer's; what is between them is someone else's.
QUOTATION = regex.compile(
    r"""(?<![\w"])["“„«](?P<inside>(?:(?!\n\s*\n)[^"“”«»])*+)(?P<close>["”»])?
    | (?<!\d)["“](?P<inside>(?:(?!\n\s*\n)[^"“”]){1,2000}+)(?P<close>["”])
    | (?<![\w'’])['‘](?=\S)(?P<inside>(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,600}+)['’](?!\w)""",
    regex.VERBOSE,
)
_MARKUP = regex.compile(
    r"""^[ ]{0,3}(?P<fence>`{3,}|~{3,})(?s:.*?)(?:^[ ]{0,3}(?P=fence)[`~]*|\Z)  # fenced code
    | (?<!`)(?P<ticks>`{1,3})(?!`)(?:(?!\n\s*\n)(?s:.)){1,2000}?(?<!`)(?P=ticks)(?!`)
    | (?<=\A|\n\r?\n)(?:(?:[ ]{4}|\t).*+\n?)+                  # indented code
    | ^[ ]{0,3}(?:>|&gt;).*+(?:\n[^\S\n]*+\S.*+)*+             # block quotation
    | ^(?=.*\|).+                                              # table row
    | ^[ ]{0,3}(?:[-=*_][ ]*){3,}\r?$                          # rule, or a heading's underline
    | ^[ ]{0,3}\[[^\]\n]+\]:.+                                 # link definition
    | !?\[[^\]\n]{0,500}\](?:\([^)\n]{0,2000}\)|\[[^\]\n]{0,99}\])
    | </?[A-Za-z][^<>\n]{0,500}>
    | &\#?\w{2,8};
    | \$[^\s$\d][^$\n]{0,200}\$                                # mathematics
    | (?<![\w.])\w[\w.]*+\((?!s\))[^()\n]{0,200}\)             # a call in code
    | \b[^\W_]++(?:_++[^\W_]++)+                               # a name in code
    """,
    regex.VERBOSE | regex.MULTILINE,
)
_IDENTIFIERS = (identifiers.EMAIL, identifiers.HANDLE, identifiers.PATH)


def protected_regions(text: str, locked: Iterable[str] = ()) -> list[Span]:
    """Code, links, quotations, tables, emoji sequences and locked words; sorted and disjoint."""
    found = [Span(*match.span()) for match in _MARKUP.finditer(text)]
    found += [Span(*match.span("inside")) for match in QUOTATION.finditer(text)]
    for pattern in _IDENTIFIERS:
        found += [Span(*match.span()) for match in pattern.finditer(text)]
    for match in identifiers.URL.finditer(text):
        found.append(Span(match.start(), match.start() + len(match[0].rstrip(".,;:!?)”’"))))
    found += [Span(*m.span()) for m in identifiers.EMOJI.finditer(text) if len(m[0]) > 1]
    for phrase in locked:
        if phrase.strip():
            found += [Span(*match.span()) for match in _locked_pattern(phrase).finditer(text)]
    return merged(found)


def _locked_pattern(phrase: str) -> regex.Pattern[str]:
    body = r"\s+".join(regex.sub("['’]", "['’]", regex.escape(word)) for word in phrase.split())
    return regex.compile(rf"(?<!\w){body}(?!\w)", regex.IGNORECASE)


def merged(spans: Iterable[Span]) -> list[Span]:
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start < result[-1].end:
            result[-1] = Span(result[-1].start, max(result[-1].end, span.end))
        elif span.start < span.end:
            result.append(span)
    return result
