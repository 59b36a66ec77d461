"""Strings that lead straight to a person: addresses, numbers, handles and paths."""

import ipaddress
from collections.abc import Iterator

import regex

from ownhand.privacy.finding import Action
from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.text.edits import Span
from ownhand.text.identifiers import EMAIL
from ownhand.text.lexicon import correction, entry

_AT, _DOT = r"[ ]?[\[({<][ ]?at[ ]?[\])}>][ ]?", r"[ ]?[\[({<][ ]?dot[ ]?[\])}>][ ]?|[ ]dot[ ]"
_SPELLED_EMAIL = rf"""(?<![\w.+-])[\w.+-]{{1,64}}(?:(?:{_DOT})[\w+-]{{1,64}}){{0,3}}
    (?: (?:{_AT}|[ ]@[ ]|@)[\w-]{{1,64}}(?:(?:{_DOT}|\.)[\w-]{{2,64}}){{1,4}}
      | [ ]at[ ][\w-]{{1,64}}(?:\.[\w-]{{1,64}})?(?:(?:{_DOT})[a-z]{{2,24}}){{1,3}}
      | [ ]at[ ]<mail_hosts>\.[a-z.]{{1,6}}[a-z]
      | (?<=[\d_.]\w*)[ ]at[ ][\w-]{{1,64}}(?:\.[\w-]{{1,64}})?\.(?:com|org|net)
      | @<mail_hosts> )\b"""
_HANDLES = (
    r"(?<![\w/@])@(?!\d{1,4}(?:[ap]m)?\b)\w[\w.@-]{0,99}\w_*",
    r"(?<![\w/])/?u/[\w-]{3,30}",
    r"(?<![\w.])[a-z][\w.]{1,31}\#\d{4}\b(?<!<number_cues>\#\d{4})",
    r"(?<![\w./\\@-])(?=[a-z]+[._\d])\w[\w.]{3,30}(?=[ ]on[ ]<platforms>\b)",
    r"(?<![\w$])\$(?-i:[A-Z]?[a-z])\w{2,30}(?![\w$(=])",
)
_NAMED_HANDLE = r"""\b<handle_cues>(?:[ ](?:name|id|handle|tag|user(?:name)?))?
    (?P<is>'s|[ ](?:is|was|as|under)|[ ]?[:=-])?(?:[ ](?:me|at|on|as|it'?s|i'?m))*[ ]+["'(]?
    (?P<it>[a-z][\w.\\-]{1,40}\w_*)(?![\w@/'])"""
_LOOSE_HANDLE = (
    r"(?<![\w./\\@-])[a-z]{2,20}(?:[._][a-z]{1,20}){0,2}[._][a-z]{0,20}\d{2,4}(?![\w/(]|\.\w)"
)

_PATH = r"""\b(?:smb|afp|nfs|file|s3)://\S+(?<![.,)]) | (?<![\w/])(?:[a-z]:|\\\\[\w.$-]+|%\w+%)
      (?:[\\/][^\s\\/:*?"<>|,]+(?:[ ][^\s\\/:*?"<>|,.]+){0,3}(?=\\))*
      [\\/][^\s"<>|,;)`]+(?<![.:!?'])
    | (?<![\w/.~<\\)\]*%+-])(?!/[ru]/)(?:~\w*(?=/)|/[a-z][\w.-]+)
      (?:/[\w.@+-]+(?:[ ](?-i:[A-Z])[\w.-]*){0,2}(?=/))*/[\w.@+-]+/?(?<!\.)
    | (?<![\w\\])[\w.-]{2,60}(?:\\[\w.-]{2,60}){2,20}(?<!\.)
    | (?<![\w/])(?:users|home)/[\w.-]+(?:/[\w.-]+)+\.\w{2,4}\b"""
_FILE = r"(?<![\w./\\-])(?=[\w./-]{0,99}[_/\d-])[\w./-]{1,120}\.<file_endings>\b"
_IP = r"""(?<![\w.])(?<!\bv(?:ersion)?[ ])(?P<it>\d{1,3}(?:\.\d{1,3}){3})
      (?::\d{2,5}|/\d\d?)?(?!\w|\.\d)
    | (?<![\w:])(?P<it>(?=[\da-f:]*\d)[\da-f]{1,4}(?::[\da-f]{0,4}){2,7})(?![\w:])"""
_HARDWARE = r"(?<![\w:-])[\da-f]{2}([:-])[\da-f]{2}(?:\1[\da-f]{2}){4}\b"

_CODE = r"""\#?(?:(?:(?-i:[A-Z]{4,5})|(?!<small_words>\b|<number_markers>\b|box\b)[a-z]{1,3})
      [ ](?=\d{3}|\d\d[ ]\d\d))?
    (?=[a-z/_-]{0,12}\d)[a-z\d]{1,40}+(?:[/_.-][a-z\d]{1,40}+){0,8}
    (?:[ ](?:\d{2,8}|(?-i:[A-Z]{4}(?=[ ]\d)|(?=[A-Z]*\d)[A-Z\d]{3,6}))\b(?![,.:/]\d)){0,7}
    (?:[ ](?-i:[A-Db-d])\b(?<=\d\d[ ]\d\d[ ].))?"""
_NAMED_NUMBER = rf"""\b(?:(?P<account><account_cues>)|<number_cues>)\b\.?
    (?P<marker>(?:[ ]?(?:<number_markers>\b\.?|\#))*)
    (?:(?:[ ]\p{{L}}+){{0,4}}?[ ](?:is|was)\b|'s|,?[ ](?:as|it's|of|under)\b)?[ ]?[:=(,-]?[ ]?
    (?P<it>{_CODE}|(?<=(?:ref|reference|pnr|code|locator)(?-i:[a-z :.]{{1,5}}))(?-i:[A-Z]{{6}}))
    (?![\w%]|,\d{{3}}|[ ]<counted>\b)"""
_LOOSE_CODE = r"""(?<![\w/.,$£€₹=+-])
    (?: \#\d{4,12}(?:-\d+)*
      | (?-i:[A-Z]{2}\d\d(?:[ ]?[A-Z\d]{4}){3,7}(?:[ ]?[A-Z\d]{1,3})?)
      | (?=(?:[a-z/_-]{0,12}\d){5})(?=[\d/_-]{0,20}[a-z])
        [a-z\d]{1,40}+(?:[/_-][a-z\d]{1,40}+){0,8}
      | (?!<standards>-)(?:(?-i:[A-Z]{2,8})
        | (?!<small_words>|pre|post|mid|top|sub|non)[a-z]{2,5}(?=-\d{4}))-\d{3,4}
      | (?!<small_words>\b)(?-i:[A-Z]{2,4})(?=(?:[ -]?\d){6})(?:[ -]\d{2,8}){2,4}
        (?<!\b(?:19|20)\d\d|[05])
    )(?![\w%]|[.,]\d)"""
_DIGITS = r"""(?<![\w/.,$£€₹=+-]|\d[ ](?![(+]))
    (?P<it>(?:\(?\+[ ]?)?(?:\(?\d{1,20}+\)?[ .–-]?){1,9}(?<=\d))
    (?:,?[ ]?(?:ext\.?|x|extension)[ ]?\d{1,5})?(?![\w%]|[,/:]\d|[ ]<counted>\b)"""
_EXTENSION = r"\b(?:(?:ext\.?|extension)[ ]?|(?<=[a-z][ ])x)\d{3,5}\b"
_WALLET = r"\b(?:0x[\da-f]{40}|bc1[a-z\d]{25,60})\b"
_PLATE = r"""(?<=\b(?:reg|registration|plates?)(?:[ ](?:no\.?|number))?(?:[ ]is|[ ]was|:)?[ ])
    (?=[a-z ]{0,5}\d)(?=[\d -]{0,5}[a-z])[a-z\d]{2,4}[ -]?(?!<small_words>\b)[a-z\d]{3,4}\b"""
_NOT_A_CODE = r"""<numeric_date> | \w{1,3}(?:/\d\d)+ | (?:19|20)\d\d(?:[ /–-]+(?:19|20)?\d\d)*
    | \d+\.\d+ | \d+0000
    | (?:[\d.]+k?[/-]){0,2}[\d.]+(?:[a-z]{1,4}|[a-z]{0,2}(?:[/-][a-z]+)+|[a-z]*(?<=[a-z]{5}))
    | (?:\d\d?(?::?\d\d)?[ap]m-?){2}"""
_PHONE_SHAPE = r"\(?\+.* | \(?0\d.* | \(\d{2,5}\).* | (?:1[ .-]?)?[2-9]\d\d[ .–-]?\d{3}[ .–-]?\d{4}"
_PHONE_CUE = r"(?r)\b<phone_cues>\b[^.!?\n]{0,30}\.?[ ]?"


def find(text: str) -> Iterator[Clue]:
    """The surest first, since an earlier clue wins over a later one in the same place."""
    for email in (EMAIL, pattern(_SPELLED_EMAIL)):
        for match in email.finditer(text):
            yield _direct(match.span(), "email")
    for match in pattern(_PATH).finditer(text):
        if not pattern(r"/<system_folders>/").match(match[0]):
            yield _direct(match.span(), "path")
    yield from _network_addresses(text)
    yield from _handles(text)
    yield from _numbers(text)
    for match in pattern(_FILE).finditer(text):
        yield Clue(Span(*match.span()), "path")


def _direct(span: tuple[int, int], kind: str, default: Action = "remove") -> Clue:
    return Clue(Span(*span), kind, default=default)


def _network_addresses(text: str) -> Iterator[Clue]:
    for match in pattern(_IP).finditer(text):
        try:
            address = ipaddress.ip_address(match["it"])
        except ValueError:
            continue
        if not (address.is_loopback or address.is_unspecified):
            yield _direct(match.span(), "ip")
    for match in pattern(_HARDWARE).finditer(text):
        yield _direct(match.span(), "ip")


def _handles(text: str) -> Iterator[Clue]:
    for source in _HANDLES:
        for match in pattern(source).finditer(text):
            yield _direct(match.span(), "handle")
    for match in pattern(_NAMED_HANDLE).finditer(text, overlapped=True):
        name, known = match["it"], entry(match["it"])
        is_number = sum(map(str.isdigit, name)) > sum(map(str.isalpha, name))
        is_odd = regex.search(r"[_\d\\]|\b\w\.\w\w|\w\w\.\w", name) and not is_number
        is_new = match["is"] and name.isalpha() and not (known.marks or known.authors)
        if len(name) < 4 or pattern(r"\.(?:<file_endings>|com|org|net|md|py|js)$").search(name):
            continue
        if is_odd or (is_new and correction(name.lower()) is None):
            yield _direct(match.span("it"), "handle")
    for match in pattern(_LOOSE_HANDLE).finditer(text):
        yield _direct(match.span(), "handle", "keep")


def _numbers(text: str) -> Iterator[Clue]:
    runs = []
    for match in pattern(_DIGITS).finditer(text):
        runs.append((match, kind := _kind_of_run(match)))
        if kind == "phone" and _follows_phone_cue(match):
            yield _direct(match.span(), "phone")
    for source in (_WALLET, _PLATE):
        for match in pattern(source).finditer(text):
            yield _direct(match.span(), "account")
    for match in pattern(_NAMED_NUMBER).finditer(text, overlapped=True):
        if _is_code(match["it"], is_marked=bool(match["marker"])):
            yield _direct(match.span("it"), "account" if match["account"] else "ticket")
    for match in pattern(_LOOSE_CODE).finditer(text):
        if not pattern(_NOT_A_CODE).fullmatch(match[0]) and not pattern("<month>").search(match[0]):
            yield _direct(match.span(), "ticket")
    for match, kind in runs:
        if kind:
            # Digits with nothing to say what they are may be a figure that the post is about.
            is_sure = kind == "phone" or len(match[0]) > 8
            yield _direct(match.span(), kind, "remove" if is_sure else "keep")
    for match in pattern(_EXTENSION).finditer(text):
        yield _direct(match.span(), "phone")


def _is_code(code: str, *, is_marked: bool) -> bool:
    digits = sum(map(str.isdigit, code))
    if code.isalpha():
        return not entry(code).is_ordinary
    if is_marked and code.lstrip("#").isdigit():
        return digits >= 3
    if regex.search(r"\b(?:19|20)\d\d$", code) and digits == 4 and not is_marked:
        return False
    if regex.fullmatch(r"\d\d-\d\d-\d\d|\d{4,}[/-]?[A-Z]{1,3}", code):
        return True
    if pattern(_NOT_A_CODE).fullmatch(code):
        return False
    if code.split("-")[0].split()[0].lower() in listed("standards"):
        return False
    if regex.search(r"\p{L}", code):
        return len(code) >= 5 and (digits >= 3 or is_marked or code.isupper())
    is_range = regex.fullmatch(r"\d{1,4}[/-]\d{0,3}0|\d+000", code)
    return digits >= (3 if is_marked else 5) and not is_range


def _kind_of_run(match: regex.Match[str]) -> str | None:
    number = match["it"]
    groups = regex.findall(r"\d+", number)
    digits = sum(map(len, groups))
    if digits < 7 or pattern(_NOT_A_CODE).fullmatch(number):
        return None
    if 8 <= digits <= 15 and pattern(_PHONE_SHAPE).fullmatch(number):
        return "phone"
    # Ranges and lists of figures are mostly round.
    if all(group[-1] in "05" for group in groups) and len(groups) > 1 and len(groups[0]) < 5:
        return None
    if digits <= 15 and _follows_phone_cue(match):
        return "phone"
    if regex.fullmatch(r"[2-9]\d\d-\d{4}", number):
        return "phone"
    is_grouped = digits >= 9 and "." not in number and max(map(len, groups)) >= 3
    return "account" if len(groups) == 1 or is_grouped else None


def _follows_phone_cue(match: regex.Match[str]) -> bool:
    start = match.start()
    return bool(pattern(_PHONE_CUE).match(match.string, max(0, start - 50), start))
