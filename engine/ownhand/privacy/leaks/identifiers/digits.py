"""Runs of digits: phone numbers, cards and the like, told from figures by shape and context."""

from collections.abc import Iterator
from itertools import pairwise

import phonenumbers
import regex
from stdnum import luhn

from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.privacy.leaks.identifiers.found import blot, follows, whole

_GAP = r"(?:[ ]?(?:--?|[/·•_~*|])[ ]?|[ ]\.[ ]|[ .])"
_STARTS = r"(?<![\d$£€₹¥]|\d[.,](?=\d{1,3}\b(?![ ./-]\d{3})))"
_EXTENSION = r"(?:,?[ ]?\(?(?:extension|extn?\.?|x|\#)[ :]{0,2}\d{1,6}\b(?:(?<=\([^)]+)\))?)?"
_OTHER_ENDING = r"(?:[ ](?:or|/)[ ]-?\d{4}\b(?![ .-]\d))?"
_AMERICAN = rf"""{_STARTS}(?<!\d[.-]|(?:\+\d{{1,3}}|\d{{3}})[ ](?=\d{{3}}[ ]))
    (?:(?:\+[ ]?|00)?1{_GAP}?|\(\+1\)[ ]?)?
    (?:[(\[][2-9]\d\d[)\]]{_GAP}?|[2-9]\d\d{_GAP})\d{{3}}{_GAP}\d{{4}}
    (?!\d|(?<=[ ]\d{{4}})[ ]\d{{3}}\b(?!{_GAP}\d{{3}}{_GAP}\d{{4}})){_OTHER_ENDING}{_EXTENSION}"""
_RUN = rf"""{_STARTS}(?P<it>(?:\(\+?\d{{1,5}}\){_GAP}?|\+[ ]?)?\d++
    (?:(?:{_GAP}|[ ]?\(\d{{1,5}}\){_GAP}?)\d++(?!(?:st|nd|rd|th|[ ]?[ap]m)\b|%|,\d{{3}}\b))*+)
    {_EXTENSION}"""
_AFTERTHOUGHT = r"[ ](?:24/7|\d\d?-\d\d?|\d\d?)$"
_DIGIT_WORD = r"(?:(?:double|triple)[ -])?(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)"
_SPELLED = rf"""(?<![\w.,])(?:\d{{1,5}},?[ -]){{0,3}}{_DIGIT_WORD}
    (?:(?:,?[ ]|[ ]?-[ ]?)(?:{_DIGIT_WORD}|\d{{1,5}})\b){{2,15}}"""
_OTHER_PHONES = r"""\b(?:ext\.?|extn\.?|extension|bleep|pager)(?:[ ](?:is|number|no\.?))*[ :]{0,2}
      (?P<it>\d{3,5})\b(?![ ]<counted>\b)
    | (?<=[a-z][ ])(?P<it>x\d{4,5})\b
    | (?P<it>\b(?:1-)?[2-9]\d\d-(?:\d{3}-(?-i:[A-Z]{4})|(?<=8\d\d-)(?-i:[A-Z][A-Z\d-]{6,9}))\b)"""
_MASKED = r"(?<![\w*])(?:(?:x{2,12}|[*•\#]{3,12}|\*\*(?=-))[ -]?){1,4}\d{4}\b(?!\*)"
_PHONE_CUE = r"(?:(?<![a-z])<phone_cues>(?![a-z])|[☎📞📱])[^.!?\n]{0,30}\.?:?[ ]?"
_PHONE_CUE_AFTER = (
    r"[ ](?:is[ ](?:my|her|his|their|our|the)[ ](?:\w+[ ])?|\()(?:<phone_cues>|number)\b"
)
_FIGURE_CUE = r"""\b<figure_cues>\b(?:[ ]\p{L}+){0,3}:?[ ] | \b<quantifiers>[ ]
    | \b<currencies>\.?[ ]? | [\d)][ ]?[=×*+^÷x][ ]? | [~≈±][ ]?"""
_UNIT = r"[ /-]?(?:<counted>|<units>|<currencies>)\b | [ ]?[%€°] | [ ][=×*+^÷][ ]"
_YEARS = r"(?:19|20)\d\d(?:[ /-]+(?:19|20)?\d\d)*"
_COMPACT_DATE = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])"
_LONGEST_PHONE = 30
_SSN = r"\d{3}\D{1,3}\d\d\D{1,3}\d{4}"


def phones(text: str) -> Iterator[Clue]:
    american = _american(text)
    for span in american:
        yield whole(text, span, "phone")
    for span, kind in _runs(blot(text, american)):
        if kind == "phone":
            yield whole(text, span, kind)
    for match in pattern(_OTHER_PHONES).finditer(text):
        yield whole(text, match.span("it"), "phone")
    for match in pattern(_SPELLED).finditer(text):
        if _is_spelled_number(match[0]):
            yield whole(text, match.span(), "phone")


def others(text: str) -> Iterator[Clue]:
    for span, kind in _runs(blot(text, _american(text))):
        if kind != "phone":
            yield whole(text, span, kind)
    for match in pattern(_MASKED).finditer(text):
        yield whole(text, match.span(), "account")


def _american(text: str) -> list[tuple[int, int]]:
    """Found apart, so that a figure beside such a number is not taken for a part of it."""
    return [
        match.span()
        for match in pattern(_AMERICAN).finditer(text)
        if not regex.fullmatch(r"\d\d0([ /])\d\d0\1\d\d\d0", match[0])
    ]


def _runs(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    for match in pattern(_RUN).finditer(text):
        (start, end), number = match.span(), match["it"]
        last = pattern(_AFTERTHOUGHT).search(number)
        if last and _is_dialled(number[: last.start()]) and not _is_dialled(number):
            number, end = number[: last.start()], start + last.start()
        if kind := _kind(number, text, start, end):
            yield (start, end), kind


def _kind(number: str, text: str, start: int, end: int) -> str | None:
    groups = regex.findall(r"\d+", number)
    digits = "".join(groups)
    if len(digits) < 7 or pattern(rf"{_YEARS}|{_COMPACT_DATE}").fullmatch(number):
        return None
    is_called = follows(_PHONE_CUE, text, start) or pattern(_PHONE_CUE_AFTER).match(text, end)
    if _has_phone_shape(number, groups) or (is_called and len(groups) > 1 and _is_dialled(number)):
        return "phone"
    if _has_card_shape(groups) or (regex.fullmatch(_SSN, number) and not _are_round(groups)):
        return "account"
    if pattern(_UNIT).match(text, end) or regex.fullmatch(r"\d+\.\d+", number):
        return "phone" if is_called and _is_dialled(number) else None
    if len(groups) > 1 and _are_round(groups) and len(groups[0]) < 5:
        return None
    if is_called:
        return "phone"
    if follows(_FIGURE_CUE, text, start) or _is_figure(number, groups):
        return None
    return "phone" if _is_dialled(number) or regex.fullmatch(r"\d{3}-\d{4}", number) else "account"


def _has_phone_shape(number: str, groups: list[str]) -> bool:
    count = sum(map(len, groups))
    if "+" in number:
        return count >= 8 and (len(groups) > 1 or not number.endswith("000"))
    if "(" in number:
        return count >= 8 and len(groups[-1]) >= 2
    is_decimal = number.startswith("0.") or regex.match(r"0\D", number)
    return number.startswith("0") and 9 <= count <= 15 and not is_decimal


def _has_card_shape(groups: list[str]) -> bool:
    digits, sizes = "".join(groups), [len(group) for group in groups]
    if not 13 <= len(digits) <= 19 or groups[-1].endswith("0" * 9):
        return False
    if sizes in ([4, 6, 5], [4, 4, 4, 4], [16]):
        return luhn.is_valid(digits) or "0000" in groups or not _are_round(groups)
    return len(groups) == 1 and luhn.is_valid(digits)


def _is_dialled(number: str) -> bool:
    """Whether it is a number in use in one of the listed countries."""
    return len(number) <= _LONGEST_PHONE and any(
        phonenumbers.is_valid_number(found.number) and found.raw_string == number
        for region in listed("phone_regions")
        for found in phonenumbers.PhoneNumberMatcher(
            number, region, phonenumbers.Leniency.STRICT_GROUPING
        )
    )


def _are_round(groups: list[str]) -> bool:
    return all(group[-1] in "05" for group in groups)


def _is_figure(number: str, groups: list[str]) -> bool:
    """A round sum, a range, or a list of figures."""
    if len(groups) == 1:
        is_power_of_two = len(number) < 21 and 1 in (
            int(number).bit_count(),
            (int(number) + 1).bit_count(),
        )
        return number.endswith("000") or len(set(number)) == 1 or is_power_of_two
    sizes = [len(group) for group in groups]
    if max(sizes) == 1:
        return len(sizes) < 9 or "12345" in "".join(groups) or len(set(groups)) < 4
    if "." in number and len(groups) == 4 and min(sizes) == 1:  # A version.
        return True
    if max(sizes) <= 2 or ("." in number and regex.search(r"[ /-]", number) and min(sizes) <= 2):
        return True
    if sizes[0] <= 2 and set(sizes[1:]) == {3} and len(sizes) == 3:
        return True
    if max(sizes) > 6 or any(group[0] == "0" and int(group) for group in groups):
        return False
    values = [int(group) for group in groups]
    if all(value % 10 == 0 for value in values) or all(b == a + 1 for a, b in pairwise(values)):
        return True
    if len(values) == 2:
        is_local_phone = sizes == [3, 4] and "-" in number and values[1] > 2 * values[0]
        is_near = values[0] < values[1] <= 2 * values[0] or "/" in number
        return not is_local_phone and (is_near or sum(sizes) < 8)
    return sum(sizes) < 9 or (len(groups) > 3 and max(sizes) <= (4 if "/" in number else 3))


def _is_spelled_number(words: str) -> bool:
    found = pattern(rf"{_DIGIT_WORD}|\d").findall(words)
    count = sum(2 if " " in word or "-" in word else 1 for word in found)
    spelled = [word.lower() for word in found if not word.isdigit()]
    is_counting = regex.search("one two three four five|five four three two", " ".join(spelled))
    return count >= 7 and len(spelled) >= 3 and len(set(spelled)) > 1 and not is_counting
