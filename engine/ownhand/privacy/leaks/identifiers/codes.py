"""Account, reference and plate numbers, known by their label or by their shape."""

from collections.abc import Iterator

import regex
from stdnum import numdb

from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.privacy.leaks.identifiers.found import direct, follows, whole
from ownhand.text.lexicon import entry

_CUE = r"(?:<account_cues>|<number_cues>|<phone_cues>)\b"
_PART = r"""(?=[a-z/_-]{0,16}\d)[a-z\d]{1,40}+
    (?:[/_-](?:(?=[a-z/_-]{0,12}\d)[a-z\d]{1,40}+|[a-z]{1,3}\b|(?-i:[A-Z]{4,6})\b)|[.:]\d++){0,8}+"""
_LETTERS = r"(?<!\w')(?!<number_markers>\b|<small_words>\b)(?:(?-i:[A-Z]{4,5})|(?!box\b)[a-z]{1,3})"
_FURTHER = rf"""[ ](?:[/-][ ])?(?:(?=(?-i:[A-Z]+[ ])){_LETTERS}[ ]){{0,2}}
    (?!\d[ ]\p{{L}}|\d+(?:st|nd|rd|th|[ap]m)\b){_PART}(?![ ]<counted>\b|[,%]\d|%)"""
_CODE = rf"""\#?(?:{_LETTERS}[ ](?:-[ ])?(?=\d{{3}}|\d\d[ ]\d\d))?{_PART}(?:{_FURTHER}){{0,9}}
    (?:(?<=(?:\b\w{{4}}[ ]){{2}}\w{{4}})[ ](?-i:[A-Z]{{4}})\b){{0,3}}
    (?:[ ](?:[a-d](?<=\d\d[ ]\d\d[ ].|\d{{6}}[ ](?-i:[A-D]))
      |(?!<small_words>\b|{_CUE})(?-i:[A-Z]{{1,3}}))\b
      (?!'))?"""
_LABELLED = rf"""(?<![a-z])(?:(?P<account><account_cues>)|(?P<cue><number_cues>))s?
    (?=[^a-z]|<number_markers>)\.?
      (?P<marker>(?:[ _-]?(?:<number_markers>s?(?![a-z])\.?|[\#№]|n[°º]))+)?
    ["'*]{{0,2}}
    (?P<verb>(?:[ ]\p{{L}}+){{0,4}}?[ ](?:is|was|are|were)\b|'s|,?[ ](?:as|it's|of|under|reads?)\b)?
    [ ]?(?P<sign>[:=])?[(,|-]?\**[ ]?["'`(\[]?
    (?P<it>{_CODE}|(?<=<letter_code_cues>(?-i:[a-z :.]{{1,5}}))(?-i:[A-Z]{{6}}(?:[A-Z\d]{{2,5}})?))
    (?![\w%]|,\d{{3}}\b|(?(marker)(?<=\b\d{{1,4}}))[ ](?:<counted>|<units>)\b)"""
_LABEL_AFTER = rf"""(?<![\w/.,-])(?P<it>{_PART}(?:[ ]\d++){{0,4}})
      [ ](?:is|was)[ ](?:my|our|his|her|the)[ ]
    (?:\w+[ ])?(?:(?P<account><account_cues>)|<number_cues>)[ ]<number_markers>\b"""
_NEXT_IN_LIST = rf"(?:,[ ]?|,?[ ](?:and|or|&)[ ])(?P<it>\#?{_PART})(?![ ]<counted>\b|%)"
_NOT_A_CODE = r"""\w{1,3}(?:/\d\d)+ | (?:19|20)\d\d(?:[ /-]+(?:19|20)?\d\d)*
      | \d+\.\d+ | \d{1,4}0000
    | (?:[\d.]+k?[/-]){0,2}[\d.]+
      (?:(?-i:[a-z]{1,4})|k|[a-z]{0,2}(?:[/-][a-z]+)+|[a-z]*(?<=[a-z]{5}))
    | (?:\d\d?(?::?\d\d)?[ap]m-?){2}"""

_IBAN = r"(?<![a-z\d](?<!iban))(?P<country>[a-z]{2})[ ]?\d\d(?=(?:[ ./-]{0,3}[a-z\d]){11})"
_IBAN_GROUP = r"[ ]?[./-]?[ ]?[a-z\d]++"
_LONGEST_ACCOUNT = 30
_BIRTH = r"""(?<=\b(?:dob|d\.o\.b\.?|date[ ]of[ ]birth|birth[ ]?date|i[ ]was[ ]born|my[ ]birthday)
      (?:[ ]is|[ ]on)?[ *:|=-]{1,8})
    (?:<numeric_date>|(?:<day>(?:st|nd|rd|th)?[ ]<month>|<month>[ ]<day>(?:st|nd|rd|th)?\b)
      (?:,?[ ]<year>)?)"""
_WALLET = r"\b(?:0x[\da-f]{40}|bc1[a-z\d]{25,60})\b"
_NATIONAL_INSURANCE = r"\b(?!<small_words>\b)[a-z]{2}(?:[ -]?\d\d){3}[ -]?[a-d]\b"
_PLATE = r"""(?<![\w-])(?-i:(?!FY|CY)[A-Z]{2}\d\d[ -]?[A-Z]{3}(?<!USB|GPA|SAT|ACT|LED|CPU|GPU|PRO)
    | [a-z]{2}\d\d[a-z]{3}(?<!min|sec|hrs|bit|fps)
    | [A-Z]{2}[ -]?\d\d[ -]?[A-Z]{1,3}[ -]?\d{4} | [A-Z]{2}-\d{3}-[A-Z]{2} | \d[A-Z]{3}\d{3}
    | \d{2,3}-[A-Z]{1,2}-\d{3,6} | [A-Z]{1,3}-[A-Z]{1,2}[ ]\d{3,4})(?![\w-])"""
_PLATE_GROUP = r"(?:(?=[a-z]*\d)[a-z\d]{1,8}+|(?-i:\p{Lu}{1,8}+)|(?!<small_words>\b)[a-z]{1,3}+)\b"
_NAMED_PLATE = rf"""(?<![a-z])(?:(?P<sure><plate_cues>)|<vehicles>(?=,?[ ]\(|,[ ]))(?![a-z])\.?
    (?:[ ](?:no\.?|number|\#))?(?:(?:[ ]\p{{L}}+){{0,4}}?[ ](?:is|was|reads?|said)\b)?
    [ ]?[:=,-]?[ ]?["'(]?(?P<it>(?!<small_words>[ ](?!\d)){_PLATE_GROUP}
    (?:[ ·•-](?!<small_words>\b(?![ -]\d)|<counted>\b){_PLATE_GROUP}){{0,3}})"""

_TOKEN = (
    r"(?<![\w$£€₹]|\d[.,])(?=[a-z/_-]{0,20}\d)[a-z\d]{1,80}+(?:[/_-][a-z\d]{1,80}+){0,8}(?!%|\.\d)"
)
_FIGURE = r"""(?-i:[a-z]{3,}|[A-Z][a-z]{2,}) | <small_words> | <units> | [a-z] | <currencies>\d+
    | \d+(?:x\d+)*(?:<units>|<counted>|<currencies>|[kmspx]|st|nd|rd|th|ish|(?-i:[a-z]{5,}))?
      | \d+e\d+"""
_COURSES = r"[a-z]{2,5}-?\d{2,4}[a-z]?(?:/(?:[a-z]{2,5})?\d{2,4}[a-z]?)+"
_LOOSE = r"""(?<![\w/.$£€₹=+&-]) (?: \#\d{4,12}(?:-\d+)*
      | (?!<small_words>\b|<currencies>\b|<account_cues>\b|<number_cues>\b|<phone_cues>\b)
        (?-i:[A-Z]{2,4})(?=(?:[ -]?\d){6})(?:[ -]\d{2,8}){2,4}
        (?<!\b(?:19|20)\d\d|[05]) )(?![\w%]|[.,]\d)"""
_SHORT_TICKET = r"(?-i:[A-Z]{2,8})-\d{3,4}(?<!00|-(?:19|20)\d\d)"
_BEFORE_PRODUCT = r"\b(?:an?|my|our|your|his|her|their|the|new|old|(?<=\w[ ])(?-i:[A-Z][a-z]+))[ ]"


def shaped(text: str) -> Iterator[Clue]:
    """Those whose shape leaves no doubt."""
    for match in pattern(_IBAN).finditer(text):
        if end := _end_of_iban(match):
            yield direct((match.start(), end), "account")
    for source in (_WALLET, _NATIONAL_INSURANCE):
        for match in pattern(source).finditer(text):
            yield direct(match.span(), "account")
    for match in pattern(_BIRTH).finditer(text):
        yield direct(match.span(), "date")
    for match in pattern(_NAMED_PLATE).finditer(text, overlapped=True):
        if _is_plate(match["it"], is_named=bool(match["sure"])):
            yield direct(match.span("it"), "plate")


def personal(text: str) -> Iterator[Clue]:
    """A "staff number" goes even if it looks like a public code or a time."""
    for match in pattern(_LABELLED).finditer(text, overlapped=True):
        is_own = match["account"] and match["marker"] and "code" not in match["marker"].lower()
        if is_own and _is_code(match):
            yield whole(text, match.span("it"), "account")


def labelled(text: str) -> Iterator[Clue]:
    for match in pattern(_LABELLED).finditer(text, overlapped=True):
        if _is_code(match):
            kind, end = "account" if match["account"] else "ticket", match.end()
            yield whole(text, match.span("it"), kind)
            while more := pattern(_NEXT_IN_LIST).match(text, end):
                if _shape(more["it"]) != _shape(match["it"]):
                    break
                yield direct(more.span("it"), kind)
                end = more.end()
    for match in pattern(_LABEL_AFTER).finditer(text):
        if len(match["it"]) >= 3:
            yield direct(match.span("it"), "account" if match["account"] else "ticket")


def loose(text: str) -> Iterator[Clue]:
    """Codes with no label."""
    for match in pattern(_PLATE).finditer(text):
        yield direct(match.span(), "plate")
    for match in pattern(_TOKEN).finditer(text):
        if _is_short_ticket(match) or (_is_issued(match[0]) and not _is_a_thing(match)):
            yield direct(match.span(), "ticket")
    for match in pattern(_LOOSE).finditer(text):
        yield whole(text, match.span(), "ticket")


def _end_of_iban(start: regex.Match[str]) -> int | None:
    """By its country's length. A mistyped one runs as far as its groups have digits."""
    layout = numdb.get("iban").info(start["country"].upper())[0][1].get("bban")
    is_named = follows(r"\biban\b[^.\n]{0,20}", start.string, start.start())
    if not layout and not is_named:
        return None
    text, position = start.string, start.end()
    wanted = sum(map(int, regex.findall(r"\d+", layout))) if layout else _LONGEST_ACCOUNT
    account, end = "", None
    while len(account) < wanted and (group := pattern(_IBAN_GROUP).match(text, position)):
        part, position = group[0].lstrip(" ./-"), group.end()
        account += part
        is_word = part.lower() in listed("small_words") | listed("account_cues")
        if is_word or (part.isalpha() and len(part) > 4):
            break
        if not part.isalpha() or len(account) == wanted or (is_named and part.isupper()):
            is_long = (is_named or len(account) >= wanted - 4) and sum(
                map(str.isdigit, account)
            ) >= 6
            end = position if is_long else None
    return end


def _is_plate(plate: str, *, is_named: bool) -> bool:
    letters, digits = sum(map(str.isalpha, plate)), sum(map(str.isdigit, plate))
    if not 4 <= letters + digits <= 11 or pattern(r"(?:19|20)\d\d\b|\d+-?<units>$").match(plate):
        return False
    if is_named:
        is_vanity = plate.isupper() and not any(entry(word).is_ordinary for word in plate.split())
        return bool(letters and digits) or is_vanity
    return plate.isupper() and letters >= 2 and digits >= 2 and letters + digits >= 6


def _is_code(match: regex.Match[str]) -> bool:
    code, cue = match["it"], (match["account"] or match["cue"]).lower()
    digits = sum(map(str.isdigit, code))
    is_marked = bool(match["marker"]) or code[0] == "#" or cue in listed("sure_cues")
    if not digits:
        return not entry(code).is_ordinary
    if is_marked and code.lstrip("#").isdigit():
        return digits >= (2 if match["account"] and match["marker"] else 3)
    if regex.search(r"\b(?:19|20)\d\d$", code) and digits == 4 and not is_marked:
        return False
    if regex.fullmatch(r"\d\d-\d\d-\d\d|\d{4,}[/-]?(?!K$)[A-Z]{1,3}", code):
        return True
    if pattern(_NOT_A_CODE).fullmatch(code):
        return is_marked and digits >= 6 and "." not in code
    if regex.search(r"\p{L}", code):
        if not is_marked and " " in code and code.islower() and digits < 5:
            return False
        if match["verb"] and not is_marked:
            return digits >= 3 and (" " not in code or digits >= 5)
        return len(code) >= (4 if is_marked else 5) and (digits >= 3 or is_marked or code.isupper())
    if is_marked:
        return digits >= 3
    is_sum = cue in listed("sum_cues") and code.isdigit() and digits < 8 and code[0] != "0"
    return (
        digits >= 5 and not is_sum and not regex.fullmatch(r"\d{1,4}[/-](?!0)\d{0,3}0|\d+000", code)
    )


def _shape(code: str) -> str:
    return regex.sub(r"\d", "0", regex.sub(r"\p{L}", "a", code.lstrip("#")))


def _is_issued(token: str) -> bool:
    """It has too many digits, or too random a mix, to be the name of a thing."""
    parts = regex.split(r"[/_-]", token)
    if all(pattern(_FIGURE).fullmatch(part) for part in parts) or pattern(_COURSES).fullmatch(
        token
    ):
        return bool(
            regex.fullmatch(r"[A-Z][/_-]\d{5,}.*|[a-z]{2,4}[_-]\d{4,}(?<!00|-20\d\d)", token)
        )
    runs = regex.findall(r"\d+", token)
    turns = len(regex.findall(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)", token))
    is_random = turns >= 4 and len(token) >= 10
    return is_random or max(map(len, runs)) >= 5 or sum(map(len, runs)) >= 7


def _is_a_thing(token: regex.Match[str]) -> bool:
    """There are many of "a UN55TU7000", and only one of a serial number."""
    is_long = regex.search(r"\d{6}", token[0])
    return not is_long and follows(r"\b(?-i:an?)[ ]", token.string, token.start())


def _is_short_ticket(token: regex.Match[str]) -> bool:
    """As in "they closed OPS-4471", but not in "a Casio FX-991"."""
    is_shaped = pattern(_SHORT_TICKET).fullmatch(token[0])
    if not is_shaped or token[0].split("-")[0].lower() in listed("subjects"):
        return False
    is_cued = pattern(r"[ ]<number_cues>\b").match(token.string, token.end())
    return bool(is_cued) or not follows(_BEFORE_PRODUCT, token.string, token.start())
