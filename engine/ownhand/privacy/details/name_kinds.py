"""What a name stands for, by the words around it: a person, a place, or one of a public list."""

import regex

from ownhand.privacy.details import places
from ownhand.privacy.details.classes import phrase_of
from ownhand.privacy.details.context import Context
from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.text.lexicon import DICTIONARY, GIVEN, LARGE_PLACE, PLACE, entry

_DOES = r"""\s(?:\w+ly\s|then\s|just\s)?(?:<speech_verbs>|<past_verbs>(?<!was|were|had))\b|\s
    (?:and\s(?:i|me)|at|from|who)\b"""
_DEALT_WITH = r"\b<dealings>\s(?:\w+\s)?(?:to\s|with\s)?"
_IS_SUBJECT = r"""'s\s|,\swho\b|\sand\s(?-i:\p{Lu})|\s(?:<name_verbs>|do|don'?t|\w+ed
    |(?!<small_words>\b)\w+s(?=\s<small_words>\b))\b"""
_IS_OBJECT = r"\b(?:to|by|with|from|for|ask|tell|because\sof)\s"
_AFTER_NAME = r"\b(?P<name>(?-i:\p{Lu}\p{Ll}+)),?\s(?:and|n?or)\s"
_BEFORE_NAME = r"\s(?:and|n?or)\s(?P<name>(?-i:\p{Lu}\p{Ll}+))\b"
_IS_WHERE = r"""(?<!\b(?:believ|interest|confid|trust|faith|disappoint|call|copi|cc|loop|br[io]
    |pull|let|fill|drag)[\w']*\s)\b(?:in|outside(?:\sof)?)\s"""
_IS_WAY = r"""\b(?:way|dr[io]v|fl[eyi]|mov|travel|commut|trip|bus|train|based|posted|stationed)\w*\s
    (?:\w+\s)?(?:from|to|at)\s"""
_IS_AT = (
    r"\b(?:born|work\w*|stay\w*|liv\w+|married|treated)(?:(?:\s\w+){1,3}(?<!ing|mad|ed))?\sat\s"
)
_NOUN_BEFORE = r"\b(?:my|our|the|his|her|their)\s<modifier>{0,2}(?-i:(?P<noun>\p{Ll}+)),?\s"
_NOUN_AFTER = r""",\s(?:who\sis\s|who's\s)?(?:my|our|the|his|her|their|an?)\s<modifier>{0,3}?
    (?P<noun>\w+)(?=[,.]|\s(?:who|from|at|in|on)\b)"""
_ITEM = r"(?-i:\p{Lu}[\w.'&-]*(?:[ ](?:(?:of|and|&)[ ])?\p{Lu}[\w.'&-]*){0,4})"
_GAP = r"(?:,[ ](?:(?:and|or)[ ])?|[ ]?/[ ]?|[ ]*\n\s*(?:[-*•][ ])?|[ ](?:or|vs\.?)[ ])"
_PRODUCT = regex.compile(r"\p{Ll}\p{Lu}{2}")
_FEWEST_ITEMS = 3
_WELL_KNOWN = 10


def known_kind(clue: Clue, context: Context) -> str | None:
    """Stanford and Georgia are people's names too, but seldom mean people."""
    name, span = clue.subject, clue.span
    is_mate = context.before(r"\bmy\s\w*(?:mate|worker|friend)\s", span)
    if is_mate or context.before(r"\b<any_role>\s(?:named|called)\s", span):
        return "person"
    if context.before(r"\brent(?:s|ed|ing)?\sfrom\s", span) and clue.kind == "place":
        return "employer"
    if clue.kind == "person" and context.after(r"\s(?:branch|office|store|depot)\b", span):
        return "place"
    if context.before(r"\b(?:graduated|degree)\sfrom\s", span):
        return "employer"
    if name.replace(" ", "_") in places.lands() - listed("regions_or_names"):
        return "place"
    if _is_college(name) or (name.startswith("st ") and clue.kind != "place"):
        return "employer"
    if (nickname := pattern(r"(?:big|little|wee|old|young)\s(\w+)").fullmatch(name)) and (
        clue.kind != "place" and entry(nickname[1]).has(GIVEN) and nickname[1] not in places.lands()
    ):
        return "person"
    is_venue = clue.kind == "person" and " " in name and not context.after(r"'s\b", span)
    if is_venue and context.before(_IS_AT, span):
        return "employer"
    if _is_described_person(clue, context):
        return "person"
    return "place" if _is_place(clue, context) else None


def _is_college(name: str) -> bool:
    return places.by_name(name) == "university" and name != "state"


def _is_described_person(clue: Clue, context: Context) -> bool:
    """A noun for a person stands beside it: "Narelle, the director" or "our bloke Archie"."""
    words = clue.subject.split()
    if clue.kind == "person" or places.by_name(clue.subject) or len(words) > 2:
        return False
    if clue.kind != "name" and not (entry(words[-1]).has(GIVEN) and not entry(words[-1]).authors):
        return False
    beside = context.before(_NOUN_BEFORE, clue.span), context.after(_NOUN_AFTER, clue.span)
    nouns = [found["noun"].lower() for found in beside if found]
    is_rare = entry(words[-1]).authors < _WELL_KNOWN
    return is_rare and any(noun in listed("jobs") or phrase_of("person", noun) for noun in nouns)


def _is_place(clue: Clue, context: Context) -> bool:
    is_titled = len(clue.span.of(context.text).split()) > len(clue.subject.split())
    if is_titled or context.after(r"'s\b", clue.span):
        return False
    known = entry(clue.subject)
    if known.has(PLACE + LARGE_PLACE) and context.before(_IS_WAY, clue.span):
        return clue.kind == "person" and not context.before(
            r"\b(?:mov|bus)\w*\s\w+\s\w+\s", clue.span
        )
    is_open = clue.kind == "person" and (known.has(PLACE + LARGE_PLACE) or not known.has(GIVEN))
    return is_open and " " not in clue.subject and bool(context.before(_IS_WHERE, clue.span))


def acts(clue: Clue, context: Context) -> bool:
    """A name that no list knows is taken for a person's where it does what people do."""
    if clue.kind != "name" or any(entry(word).authors for word in clue.subject.split()[-1:]):
        return False
    span = clue.span
    if context.before(r"\b(?:<determiners>|<colours>)\s(?:<year>\s)?(?<!to\s|of\s)", span):
        return False
    if places.by_name(clue.subject) == "team" or _PRODUCT.search(span.of(context.text)):
        return False
    if context.after(_DOES, span) or context.before(_DEALT_WITH, span):
        return True
    beside = context.before(_AFTER_NAME, span), context.after(_BEFORE_NAME, span)
    others = [entry(found["name"]) for found in beside if found]
    if any(other.has(GIVEN) and not other.has(LARGE_PLACE) for other in others):
        return span.of(context.text).istitle()
    # "Someone" is true of a firm too, but not of a product.
    is_party = context.after(_IS_SUBJECT, span) or context.before(_IS_OBJECT, span)
    return (
        bool(is_party)
        and span.of(context.text).istitle()
        and not entry(clue.subject).has(DICTIONARY)
        and not places.is_product([span], context)
        and not places.is_unheard_of_firm(clue.subject, [span], context)
    )


def in_public_lists(text: str) -> set[int]:
    """The places in citations, and in lists that hold two colleges, lands, cities or brands."""
    found = set[int]()
    for match in pattern(rf"\b(?P<item>{_ITEM})(?:{_GAP}(?P<item>{_ITEM}))*").finditer(text):
        items = [item.lower().rstrip(".") for item in match.captures("item")]
        is_cited = pattern(r"(?:[ ]et[ ]al\.?)?[ ]\(<year>\)").match(text, match.end())
        if is_cited or (len(items) >= _FEWEST_ITEMS and sum(map(_is_public, items)) >= 2):
            found.update(range(*match.span()))
    return found


def _is_public(name: str) -> bool:
    known = entry(name)
    is_city = known.has(LARGE_PLACE) and not known.has(GIVEN)
    is_listed = name.replace(" ", "_") in (places.lands() - listed("regions_or_names")) | listed(
        "brands"
    )
    return is_city or is_listed or _is_college(name)
