"""E-mail addresses: plain, escaped, spaced out, or spelled to get past a filter."""

from collections.abc import Iterator

import regex

from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.privacy.leaks.identifiers.found import direct
from ownhand.text.lexicon import entry

_OPEN, _CLOSE = r"[ ]?[\[({<*_-][ ]?", r"[ ]?[\])}>*_-][ ]?"
_AT = rf"""(?: \\?@ | [ ]@[ ] | @[ ] | {_OPEN}(?:at|@){_CLOSE}
    | %(?:25)?40 | =40 | &\#0*64; | &\#x0*40; | &commat; | \\u0040 | \\x40 )"""
_SPELLED_DOT = rf"(?:{_OPEN}(?:dot|\.){_CLOSE}|[ ]dot[ ])"
_DOT = rf"(?:{_SPELLED_DOT}|\\?\.|%2e|&\#0*46;|(?:[ ]\.[ ]?|\.[ ]|,)(?=(?-i:<mail_endings>)\b))"
_PART = r"\w(?:[\w.+%*-]|\\[_.+'-]|&(?:\#\w+|apos|amp);|['&](?=\w)){0,63}"
_LOCAL = rf"""(?<![\w.+%-](?<!\.\.)|\w')
    (?:{_PART}(?:(?:{_SPELLED_DOT}|[ ](?:\.|underscore)[ ]){_PART}){{0,3}}|"[^"\n]{{1,64}}")"""
_LABEL = r"\w(?:[\w*-]{0,62}\w)?"
_DOMAIN = rf"(?:{_LABEL}{_DOT}){{1,5}}\p{{L}}{{2,24}}(?<!(?-i:\.[a-z]+\.[A-Z][a-z]*))"
_ADDRESS = rf"""(?:mailto:)?(?P<local>{_LOCAL})
    (?: {_AT}(?:{_DOMAIN}|<mail_hosts>|\[?\d{{1,3}}(?:\.\d{{1,3}}){{3}}\]?)
      | [ ]at[ ]{_LABEL}(?:\.{_LABEL})?(?:{_SPELLED_DOT}{_LABEL}){{1,3}}
      | (?P<hosted>[ ]at[ ]<mail_hosts>{_DOT}[a-z.]{{1,6}}[a-z])
      | (?P<doubtful> @[a-z][\w-]{{2,63}}
        | [ ](?:at[ ]|@)(?:{_DOMAIN}(?<=<mail_endings>)|<mail_hosts>) )
    )(?!\w)(?<!@\dx\.\w+)"""
_LIKE_A_MAILBOX = r"[a-z]{2}\d|[a-z][._][a-z]{2}"
_CUE = r"(?<=\b(?:e-?mail|mail|address)(?:[ ](?:me|is|at|to)|:){1,2}[ ])"


def find(text: str) -> Iterator[Clue]:
    for match in pattern(_ADDRESS).finditer(text):
        if _is_mailbox(match):
            yield direct(match.span(), "email")


def _is_mailbox(match: regex.Match[str]) -> bool:
    """Tells "jo.birch at corvane.com" from "sold at corvane.com", and from "react@latest"."""
    local = match["local"]
    if local == "git":
        return False
    if not (match["doubtful"] or match["hosted"]) or pattern(_LIKE_A_MAILBOX).search(local):
        return True
    is_cued = bool(pattern(_CUE).match(match.string, match.start()))
    is_name = not entry(local).is_ordinary
    return (is_cued or is_name) if match["hosted"] else (is_cued and is_name)
