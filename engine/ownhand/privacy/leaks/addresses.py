"""Street addresses and postal codes."""

from collections.abc import Iterator

from ownhand.privacy.leaks.clue import Clue, pattern
from ownhand.privacy.leaks.unwrapped import Unwrapped
from ownhand.text.edits import Span

_NAME = r"(?:(?!<small_words>\b|<counted>\b)(?:\p{L}[\p{L}'-]{0,30}|\d{1,3}(?:st|nd|rd|th))\.?[ ])"
_CAPITAL = r"(?:(?!<small_words>\b)(?-i:\p{Lu})[\p{L}'-]{1,30}[ ])"
_UNIT = r"<address_units>\.?[ ]?\#?(?:\d{1,5}[a-z]?|[a-z]\d{1,4}|(?<=[ ])(?-i:[A-H]))\b"
_HOUSE = r"(?<![\w$£€.,:/-])(?:no\.?[ ])?\d{1,5}[a-z]?(?:[/-]\d{1,4})?,?[ ]"
_PARTICLES = r"(?:(?:de|des|du|del|della|dos|das|da|do|la|le|los|las|di)[ ]){0,2}"
_FOREIGN = rf"""<street_starts>\.?[ ]{_PARTICLES}\p{{L}}[\p{{L}}'-]+
    (?:[ ]{_PARTICLES}(?-i:\p{{Lu}})\p{{L}}+){{0,2}}"""
_RURAL = r"(?:r\.?r\.?|hc|rural[ ]route|rfd)[ ]?\#?\d{1,3}"
_NUMBERED = rf"""(?:\b{_UNIT},?[ ]){{0,2}}
    (?: {_HOUSE}{_NAME}{{1,4}}(?:of[ ](?:the[ ])?{_CAPITAL}{{1,2}})?<streets>\b
        (?:(?<=\b(?:st|rd|dr|ave|blvd|ln|ct))\.(?=,|[ ](?-i:[a-z])))?
      | {_HOUSE}{_CAPITAL}{{1,3}}(?=(?-i:\p{{Lu}}))<maybe_streets>\b
      | (?<=\b(?:at|outside|address[ ]is|address:|live[ ]on|to)[ ]|,[ ])
        {_HOUSE}{_NAME}{{1,2}}<often_streets>\b
      | {_HOUSE}{_NAME}{{1,2}}(?=(?:apt|apartment|suite)\b){_UNIT}
      | (?<=\b(?:live|lives|lived|living)[ ]at[ ]|address(?:[ ]is|:)[ ])
        {_HOUSE}(?:the[ ])?{_NAME}?(?!<small_words>\b)\p{{L}}+
      | (?<=\b(?:at|outside|to)[ ]){_HOUSE}(?-i:The(?:[ ]\p{{Lu}}\p{{Ll}}+){{1,2}})
      | \b(?:box[ ]\d{{1,5}},?[ ]{_RURAL}|{_RURAL},?[ ]box[ ]\d{{1,5}})\b
      | {_HOUSE}{_FOREIGN} | \b(?=(?-i:\p{{Lu}})){_FOREIGN},?[ ]\d{{1,4}}\b
      | \b\p{{L}}[\p{{L}}-]{{2,30}}[ ]?<street_endings>\.?[ ]\d{{1,4}}[a-z]?\b
      | \b{_UNIT},?[ ]{_NAME}{{1,3}}<streets>\b
      | \b{_UNIT},?[ ]{_CAPITAL}{{1,3}}(?-i:\p{{Lu}})\p{{L}}+
      | \b(?:p\.?[ ]?o\.?[ ]box|post[ ]office[ ]box|private[ ]bag|postfach|gpo[ ]box)
        [ ]x?\d{{1,6}}\b
    )(?:(?<=county[ ]road|highway|hwy|route)[ ]\d{{1,4}}\b)?
    (?:[ ](?-i:[NS][EW]?|[EW]|North|South|East|West)\b)?
    (?:(?:,?[ ]|(?<=\b(?:st|rd|dr|ave|blvd|ln|ct))\.[ ]?)(?:{_UNIT}|\#\d{{1,5}}[a-z]?\b)){{0,2}}
    (?:,?[ ]\d{{4,6}}(?:[ ](?-i:[A-Z]{{2}}))?(?=[ ](?!<small_words>\b|<counted>\b)\p{{L}}))?"""
_AFTER_ADDRESS = (
    r"(?:,?[ ]\p{L}[\p{L}.-]{1,30}){1,4}?,?[ ](?P<it>\d{4,6}(?:-\d{3,4})?)\b(?<!\b(?:19|20)\d\d)"
)
_POSTAL = r"""(?<![a-z]-)\b(?:
        [a-z]{1,2}\d[a-z\d]?[ ]\d(?!st|nd|rd|th|am|pm|hr|gb|yr)[abd-hjlnp-uw-z]{2}
      | (?-i:[A-Z]{1,2}\d[A-Z\d]?\d[ABD-HJLNP-UW-Z]{2}) | [a-z]\d[a-z][ ]?\d[a-z]\d
      | (?-i:[A-Z]\d\d[ ](?=[A-Z]*\d)[A-Z][A-Z\d]{3})
      | (?<=,[ ](?-i:[A-Z]{2})[ ])\d{5}(?:-\d{4})?
      | (?<=\b(?:zip|zip[ ]?code|post[ ]?code|postal[ ]code|pin[ ]?code)
        (?:[ ]is)?[ :=-]{1,3})\d{4,6}
    )\b"""


def find(text: str) -> Iterator[Clue]:
    unwrapped = Unwrapped(text)
    for start, end in _whole_addresses(unwrapped.text):
        yield Clue(unwrapped.span(Span(start, end)), "address", default="remove")


def _whole_addresses(text: str) -> Iterator[tuple[int, int]]:
    for match in pattern(_NUMBERED).finditer(text):
        yield match.span()
        if code := pattern(_AFTER_ADDRESS).match(text, match.end()):
            yield code.span("it")
    for match in pattern(_POSTAL).finditer(text):
        yield match.span()
