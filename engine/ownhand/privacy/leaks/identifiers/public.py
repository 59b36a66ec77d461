"""Codes and figures that are the same for everyone, and so point to nobody."""

from stdnum import isbn

from ownhand.privacy.leaks.clue import pattern
from ownhand.privacy.leaks.identifiers.found import blot

_CUES = r"(?:<account_cues>|<number_cues>|<phone_cues>)\b"
_IS = r"(?:[ ](?:codes?|numbers?|no\.?|id|is|was|of|reads?|says?|said|to))*[ ]?[:=\#(]?[ ]?[\"'`]?"
_CODE = r"(?=[a-z_.-]{0,20}\d)-?[a-z\d]++(?:[_./:-][a-z\d]++)*+"
_CLOCK = r"(?:(?:[01]\d|2[0-4])[0-5][05]|2359|(?:[01]?\d|2[0-4])[.:h][0-5][05])(?:h|hrs?)?"
_ALONE, _ENDS = r"(?<![\w+]|\d[./-]|[\d)][ ])", r"(?!\w|[./-]\d|[ ]\d(?!\d?[ ]\p{L}))"
_MODEL = r"(?![\w/-]*\d{6})(?=[a-z/-]{0,12}\d)(?=[\d/-]{0,12}[a-z])[a-z\d]++(?:[/-][a-z\d]++){0,3}+"
_PUBLIC = (
    # Advisories, standards, papers and laws.
    r"\b<advisories>[ -]?\d++(?:[:-]\d++){0,2}\b | \bghsa(?:-\w{4}){3}\b",
    r"""\b(?:<standards>|(?-i:EN|BS|DIN|UL|NF))(?:[ /](?:iec|iso|en|sp|ts|[a-z](?=[ ]?\d)))*
        [ -]?\d{1,5}+(?:[.:-]\d{1,4}+[a-z]{0,2}){0,3}\b""",
    r"\b10\.\d{4,9}/[^\s\"<>]+",
    rf"\b<catalogues>(?:-1[03])?{_IS}(?:{_CODE})(?:(?<=isbn.{{1,25}})[ ](?:\d++|x)\b){{0,4}}",
    r"""\b\d{1,3}[ ](?:c\.?f\.?r|u\.?s\.?c|u\.s)\.?[ ](?:§+[ ]?|part[ ])?\d[\w.-]*
    | (?:§+[ ]?|\b<provisions>\.?[ -](?:\(?e[uc]\)?[ ])?(?:no\.?[ ])?)
      (?![\w./-]*\d{6})(?:[a-z]{1,3}-?)?\d++(?:[./-]\d++){0,2}[a-z]{0,2}\b(?![ -]\d)""",
    # Errors, versions and other things that a computer says.
    r"\b0x[\da-f]{1,16}\b | \b<error_prefixes>[_-]?\d{3,6}[a-z]?\b | \bu\+[\da-f]{4,6}\b",
    r"\b(?:800[0-9a-f]|c000)(?=\d*[a-f])[\da-f]{4}\b",
    rf"\b<error_cues>{_IS}{_CODE}(?![ ]\d)",
    rf"\b<version_cues>\.?{_IS}{_CODE}(?<![^.]{{9}})(?![ ]\d) | \bv\d++(?:\.\d++)+",
    r"(?<![\w.])\d\d?\.\d\d?\.\d{4,5}(?:\.\d{1,5})?(?!\w|\.\d)",
    rf"\b<hash_cues>{_IS}[\da-f]{{7,128}}\b",
    r"(?<!\w)\#(?:(?=\d*[a-f])[\da-f]{6}|(\d\d)\1\1|(?<=(?:colou?r|hex|background)\b.{1,20})\d{6})\b",
    # Diagnoses and procedures.
    r"\b[a-tv-z]\d[\dab]\.\d{1,4}[a-z]{0,4}\b",
    rf"""\b<medical_codes>(?:-?(?:9|1[01])(?:-cm)?|[ ]ct)?{_IS}{_CODE}
        (?:(?:,|[ ]and|[ ]or)[ ]{_CODE})*""",
    r"\b(?:bp|pressure|vision|score[sd]?)\b[^\d.\n]{0,20}\d{2,4}(?:/\d{1,4})+(?![\d-])",
    # Products.
    rf"\b<product_cues>{_IS}{_CODE}(?![ ]\d)",
    rf"\b<makers>(?:[ ](?!{_CUES}|<small_words>\b)[\w+-]{{1,15}}(?<!\d{{5}})){{0,3}}?[ ]{_MODEL}",
    r"\b(?:i[3579][ -]\d{4,5}[a-z]{0,2}\d?|\d{4,5}(?:x3d|kf?|ks|hx|xtx?))\b",
    # Shift times.
    # A reference such as 2025-0130 begins with its year.
    rf"{_ALONE}(?!20[12]\d-){_CLOCK}(?:(?:[ ]?[/-][ ]?|[ ]){_CLOCK}){{1,7}}{_ENDS}",
    rf"{_ALONE}0\d[0-5]\d[ ]?-[ ]?(?:1\d|2[0-3])[0-5]\d{_ENDS}",
)
_MOMENTS = (
    r"(?<![\w:])\d\d?:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?![\d:]|-[a-z]{2}-)",
    r"""(?<![\w+]|\d[./]|(?<![./]\d+)\d-)(?:<numeric_date>|<day>/<year>|24/7/365
        |<day>[ -]?<month>[ -]?(?:19|20)?\d\d
        | (?:19|20)\d\d-\d\d-\d\dt[\d:.]+(?:z|[+-][\d:]+)?)(?!\w|[./]\d|-\d++(?![./]\d))""",
)
_ISBN = r"(?<![\w-])(?:97[89](?:[ -]?\d){10}|\d-\d{2,7}-\d{1,6}-[\dx])(?![\w-])"


def blotted(text: str, *, with_moments: bool = True) -> str:
    """A date or an hour is no identifier, though it may be a telling detail."""
    sources = _PUBLIC + _MOMENTS * with_moments
    spans = [match.span() for source in sources for match in pattern(source).finditer(text)]
    books = [match.span() for match in pattern(_ISBN).finditer(text) if isbn.is_valid(match[0])]
    return blot(text, [*spans, *books])
