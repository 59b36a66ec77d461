"""A point on the map, in any of the notations that maps and phones give."""

from collections.abc import Iterator

from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.text.edits import Span

_NUMBER = r"\d{1,3}(?:[.,]\d++)?"
_MINUTES = rf"""(?:[ ]?{_NUMBER}[ ]?(?:'(?!')|m(?:in(?:utes)?)?\b|m(?=\d))
    (?:[ ]?{_NUMBER}[ ]?(?:"|''|s(?:ec(?:onds)?)?(?![a-z]))?)?|[ ]?\d\d?\.\d++)"""
_DEGREES = rf"-?{_NUMBER}[ ]?(?:[°º˚*]|d(?=\d)|deg(?:rees)?\b)"
_FINE = r"-?\d{1,3}\.\d{3,}+[°º]?"
_ANGLE = rf"""(?:{_DEGREES}{_MINUTES}|-?\d{{1,3}}\.\d{{2,}}+[ ]?[°º]?
    | \d{{1,3}}[ :-]\d\d?(?:[ :-]\d\d?)?(?:\.\d++)?)"""
_BETWEEN = r"(?:[ ]?[,;/][ ]?|[ ](?:and[ ]|by[ ])?)"
_NORTH, _EAST = r"(?:(?-i:[NS])|north|south)", r"(?:(?-i:[EW])|east|west)"
_LATITUDE, _LONGITUDE = r"lat(?:itude)?\"?[ :=]{1,3}", r"\"?(?:lng|lon(?:g|gitude)?)\"?[ :=]{1,3}"
_POINT = rf"""(?<![\w.])(?:
      {_ANGLE}[ ]?(?:{_NORTH}|[ns]){_BETWEEN}?{_ANGLE}[ ]?(?:{_EAST}|[ew])\b
    | {_NORTH}[ ]?{_ANGLE}{_BETWEEN}?{_EAST}[ ]?{_ANGLE}(?<![ ])
    | {_DEGREES}{_MINUTES}(?:[ ]?(?:{_NORTH}|{_EAST})\b|{_BETWEEN}{_DEGREES}{_MINUTES})(?<![ ])
    | {_LATITUDE}{_ANGLE}(?:[ ]?{_NORTH})?{_BETWEEN}{_LONGITUDE}{_ANGLE}(?:[ ]?{_EAST}\b)?(?<![ ])
    | (?<=\b(?:{_LATITUDE}|{_LONGITUDE})(?:is[ ])?){_FINE}
    | (?<=\b<coordinate_cues>\b[^\d\n]{{0,25}})
      -?\d\d?[.,]\d{{2,}}+{_BETWEEN}-?\d{{1,3}}[.,]\d{{2,}}+
    | (?<!\d,[ ]?)(?!-?0\.\d+,?[ ]?-?0\.)-?(?:[0-8]?\d)\.\d{{4,}}+[°º]?{_BETWEEN}
      (?=-?\d+\.\d{{4}}){_FINE}(?!,[ ]?-?\d+\.\d)
    | (?<=\b(?:at|to)[ ]\(?)-?[1-8]?\d\.\d{{3}},[ ]?{_FINE}(?!,[ ]?-?\d+\.\d)
    | -?[1-8]?\d,\d{{4,}}+[;,]?[ ]-?\d{{1,3}},\d{{4,}}+
    | (?-i:[2-9CFGHJMPQRVWX]{{4,8}}\+[2-9CFGHJMPQRVWX]{{2,3}})(?<=[a-z].{{0,10}})\b  # A plus code.
    | (?<!:)///\p{{L}}+\.\p{{L}}+\.\p{{L}}+
    | (?<=\b(?:what[ ]?3[ ]?words|w3w)\b[^.\n]{{0,25}})\p{{L}}+\.\p{{L}}+\.\p{{L}}+
    | (?-i:[HNOST][A-HJ-Z])[ ]?(?:\d{{4}}[ ]\d{{4}}|\d{{5}}[ ]\d{{5}}|\d{{3}}[ ]\d{{3}})\b(?![ ]\d)
    | \d\d?(?-i:[C-X])[ ](?:\d{{6}}(?:[ ]?m?E)?[ ]\d{{7}}(?:[ ]?m?N)?
      |(?-i:[A-Z]{{2}})[ ]\d{{4,5}}[ ]\d{{4,5}})\b
    )"""


def find(text: str) -> Iterator[Clue]:
    for match in pattern(_POINT).finditer(text):
        yield Clue(Span(*match.span()), "coordinates", default="remove")
