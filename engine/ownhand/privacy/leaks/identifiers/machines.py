"""Network addresses and file paths, unless every computer has the same one."""

import ipaddress
from collections.abc import Iterator

from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.privacy.leaks.identifiers.found import direct, follows
from ownhand.text.edits import Span

_PATH = r"""\b(?:smb|afp|nfs|file|s3)://\S+(?<![.,)]) | (?<![\w/])(?:[a-z]:|\\\\[\w.$-]+|%\w+%)
      (?:[\\/]{1,2}[^\s\\/:*?"<>|,]+(?:[ ][^\s\\/:*?"<>|,.]+){0,3}(?=\\)
        | /users/\w+[ ]\w+(?=/))*
      [\\/]{1,2}[^\s"<>|,;)`]+(?<![.:!?'])
    | (?<![\w/.~<\\)\]*%+-])(?!/[ru]/)(?:~\w*(?=/)|/[a-z][\w.-]+)
      (?:/[\w.@+'-]+(?:[ ](?-i:[A-Z])[\w.-]*){0,2}(?=/))*/[\w.@+-]+/?(?<!\.)
    | (?<![\w\\])[\w.-]{2,60}(?:\\[a-z][\w.-]{1,60}){2,20}(?<!\.)
    | (?<![\w/])(?:users|home)/[\w.-]+(?:/[\w.-]+)+\.\w{2,4}\b"""
_COMMON_PATH = r"""(?:/|[a-z]:[\\/]+|~/)<system_folders>\b | %\w+%[\\/] | ~/\. | hk(?:ey_|lm|cu)"""
_OWN_PATH = r"[\\/](?:users|home|mail|profiles)[\\/]+(?![{:<])\w | \.(?:docx?|xlsx?|pdf|pptx?)$"
_FILE = r"(?<![\w./\\-])(?=[\w./-]{0,99}[_/\d-])[\w./-]{1,120}\.<file_endings>\b"
_DOT = r"(?:\.|\[\.\]|\(\.\)|[ ]dot[ ])"
_IP = rf"""(?<!\d|\d\.|\bv)(?P<it>\d{{1,3}}(?:{_DOT}\d{{1,3}}){{3}})
      (?::\d{{2,5}}\b|[/-]\d{{1,3}}\b(?!\.\d))?(?!\w|\.\d)
    | (?<!\w|\b[\da-f]{{1,4}}:)(?P<it>(?=[\da-f:]*\d)[\da-f]{{1,4}}(?::[\da-f]{{0,4}}){{2,7}})
      (?:%\w+|/\d{{1,3}})?(?![\w:])"""
_VERSION = r"\b<version_cues>\b\.?(?:[ ](?:is|was|to|from|number))?:?[ ]"
_HARDWARE = r"""(?<!\w|\b[\da-f]{2}[:-])[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){4,6}\b
    | \b(?=[\d.]*[a-f])[\da-f]{4}\.[\da-f]{4}\.[\da-f]{4}\b"""


def find(text: str) -> Iterator[Clue]:
    for match in pattern(_PATH).finditer(text):
        if not pattern(_COMMON_PATH).match(match[0]) or pattern(_OWN_PATH).search(match[0]):
            yield direct(match.span(), "path")
    for match in pattern(_IP).finditer(text):
        if _is_traceable(match["it"]) and not follows(_VERSION, text, match.start()):
            yield direct(match.span(), "ip")
    for match in pattern(_HARDWARE).finditer(text):
        yield direct(match.span(), "ip")
    for match in pattern(_FILE).finditer(text):
        if not pattern(_COMMON_PATH).match(match[0]):
            yield Clue(Span(*match.span()), "path")


def _is_traceable(written: str) -> bool:
    plain = pattern(r"\b0+(?=\d+(?:\.|$))").sub("", pattern(_DOT).sub(".", written))
    try:
        address = ipaddress.ip_address(plain)
    except ValueError:
        return False
    is_nobodys = address.is_loopback or address.is_unspecified or plain.startswith("255.")
    return not is_nobodys and plain not in listed("common_addresses")
