"""Patterns for strings that identify something, and must be copied exactly or not at all."""

import regex

URL = regex.compile(
    r"""\b(?:[a-z][a-z0-9+.-]{1,15}://|www\.|mailto:)[^\s<>"]+
    | (?<![\w@.-])(?:[a-z0-9-]{1,63}\.){1,8}(?:com|org|net|edu|gov|io|info|co|uk|de|eu|ly|app|dev)
      \b(?:/[^\s<>"]*)?""",
    regex.VERBOSE | regex.IGNORECASE,
)
EMAIL = regex.compile(r"(?<![\w.+-]|\w['’])(?:[\w.+-]|(?<=\w)['’](?=\w)){1,64}@[\w-]+(?:\.[\w-]+)+")
HANDLE = regex.compile(r"(?<![\w/])(?:@\w[\w.@-]*\w|@\w|/?[ur]/[\w-]+|#\p{L}\w*)")
PATH = regex.compile(
    r"""(?<![\w/.~])(?:~|\.{1,2})?/[\w.-]+(?:/[\w.-]*)+
    | \b[A-Za-z]:\\\S+
    | (?<![\w./-])[\w./-]+
      \.(?:txt|md|pdf|docx?|xlsx?|csv|json|py|js|html?|png|jpe?g|zip|exe|log)\b""",
    regex.VERBOSE,
)
LONG_NUMBER = regex.compile(r"\d(?:[\s().-]{0,2}\d){4,}")
EMOJI = regex.compile(r"(?=\p{Extended_Pictographic}|\p{Regional_Indicator})(?![©®™])\X")
