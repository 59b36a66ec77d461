"""Stand-ins for organizations and places. Those that the writer only talks about stay."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ownhand.privacy.details.context import Context
from ownhand.privacy.details.vaguer import looked_up
from ownhand.privacy.leaks.clue import TAKEN, Clue, listed, pattern
from ownhand.text.edits import Span
from ownhand.text.lexicon import LARGE_PLACE, entry
from ownhand_resources import table

_FITS = {"employer": 0.05, "place": 0.1, "name": 0.1}
_WELL_KNOWN = 5
"""So many of the training authors write the name that it is a public one."""
_BELONGS = r"""(?:\b(?:<belonging>|i\s<trade_verbs>)(?:\s[\w'-]+){0,4}?\s(?:at|for)
    |\b<jobs>s?\s(?:for|(?:[\w'-]+\s){0,3}at)|\b(?:been|employed|job|<jobs>)\swith
    | \b(?:employed|hired|fired|sacked|laid\soff|let\sgo|graduated|retired|resigned)\s(?:by|from)
    | \b(?:joined|quit|attend(?:s|ed|ing)?|go(?:es)?\sto|(?:co-?)?founded|own)
    | \b(?:my|our)\s(?:\w+\s)?<sites>(?:\sis|\scalled|\snamed|,|\s\())\s?(?:the\s)?"""
_SOMEONE_ELSE = r"\b(?:you|your|if|would|want|wants|hope|dream|could|whether)\b[^.!?]*"
_NAMED = r"\b(?P<site><sites>)(?P<gap>,?\s(?:called|named)\s|,\s|\s\()"
_LIVES = r"""\b(?:live[sd]?|living|based|moved?|moving|relocated|grew\sup|born|raised|rent|here
    |i'?m|i\sam|we're|we\sare|originally|work(?:s|ed|ing)?)\s(?:\w+\s)?(?:in|near|outside
    (?:\sof)?|to|from)\s"""
_WHERE = r"\b(?P<lead>in|near|outside(?:\sof)?|around|from|to|of)\s(?:downtown\s|central\s)?"
_HOME_TOWN = (
    r"\b(?:here|else|every(?:one|body)|any(?:one|body)|(?:only|best|biggest|every|other)\s\w+)\s"
)
_NOUN = rf"""(?:\b(?:<sites>s?|<jobs>s?|<people>s?|management|(?:an?|the|my|our)\s
    (?:\w+\s)?\w+(?<!ed|ing))|{TAKEN})\s"""
_REGION_AFTER = r",\s(?:<regions>|(?-i:[A-Z]{2}))\b(?:,(?=\s(?!and|but|so)))?"


def with_stand_ins(clues: Sequence[Clue], context: Context) -> Iterator[Clue]:
    """`clues` are in the order of the text."""
    things = defaultdict[str, list[Clue]](list)
    for clue in clues:
        things[clue.subject].append(clue)
    ends = {clue.span.end for clue in clues}
    ties = {subject: _tie(own, context) for subject, own in things.items()}
    used = Counter[str]()
    for subject in sorted(things, key=lambda subject: ties[subject] is None):
        own = things[subject]
        noun = _noun(own, context)
        used[noun] += 1
        for place, clue in enumerate(own):
            clue = replace(
                clue,
                default="keep" if ties[subject] is None else "generalize",
                fits=_FITS[clue.kind],
                needs_others=ties[subject] == "loose",
            )
            clue = replace(clue, general=_phrase(noun, used[noun], is_first=not place))
            yield _placed(clue, context, ends) if noun else clue


def known_kind(name: str) -> str | None:
    """Stanford and Georgia are people's names too, but seldom mean people."""
    if name.replace(" ", "_") in listed("countries") | listed("regions") - listed(
        "regions_or_names"
    ):
        return "place"
    is_college = looked_up("organizations", name) == "university" or "university" in name.split()
    return "employer" if is_college else None


def _tie(mentions: Sequence[Clue], context: Context) -> str | None:
    """ "close" if the writer belongs there, and "loose" if it is only part of their story."""
    subject, kind = mentions[0].subject, mentions[0].kind
    if subject.replace(" ", "_") in listed("regions") | listed("countries") | listed(
        "public_names"
    ):
        return None
    is_listed = kind == "place" or subject in listed("brands") or _by_name(subject)
    if (
        len(subject) < 2
        or pattern(r"\b<occasions>$").search(subject)
        or (context.is_common_noun(mentions[0].span) and not is_listed)
    ):
        return None
    for span in (clue.span for clue in mentions):
        cue = context.before(_LIVES if kind == "place" else _BELONGS, span)
        if cue and not context.before(_SOMEONE_ELSE, span):
            if context.is_personal(span):
                return "close"
            if context.is_first_person and not context.says(r"\b(?:he|she|they|who)\b", span):
                return "loose"
    spans = [clue.span for clue in mentions]
    is_told = any(
        context.is_personal(s) or context.is_past(s) or context.before(_NOUN + _WHERE, s)
        for s in spans
    )
    if kind == "place":
        is_where = any(
            context.before(rf"{_WHERE}|\bat\s|(?:{TAKEN}|(?-i:\p{{Lu}})\w*),?\s", s) for s in spans
        )
        is_own = is_told or any(
            context.before(rf"{_HOME_TOWN}{_WHERE}|{TAKEN},?\s", s) for s in spans
        )
        is_site = any(context.after(r"\s<sites>\b", span) for span in spans)
        return "loose" if (is_where and is_own) or is_site else None
    is_known = all(entry(word).authors >= _WELL_KNOWN for word in subject.split())
    is_local = len(subject.split()) > 1 and _by_name(subject) is not None
    is_public = pattern(r"\b<public_bodies>\b").search(subject)
    is_visited = any(context.before(r"\b(?:at|from)\s(?:the\s)?", span) for span in spans)
    if (
        is_local
        and not is_public
        and (is_visited or not is_known or any(context.opens(s) for s in spans))
    ):
        return (
            "close"
            if any(context.is_personal(c.span) for c in mentions) and is_visited and not is_known
            else "loose"
        )
    return "loose" if kind == "employer" and is_visited and not (is_known or is_public) else None


def _by_name(subject: str) -> str | None:
    words = subject.split()
    if words[-1] in listed("company_words") and not looked_up("organizations", words[-1]):
        return "company"
    endings = (
        " ".join(words[start : start + size])
        for start in range(len(words))[::-1]
        for size in (2, 1)
    )
    nouns = [noun for ending in endings if (noun := looked_up("organizations", ending))]
    # "Medical Center" is a hospital before it is a center.
    weak = ("company", "center")
    return next((noun for noun in nouns if noun not in weak), nouns[0] if nouns else None) or (
        "company" if words[-1] in listed("legal_forms") else None
    )


def _noun(mentions: Sequence[Clue], context: Context) -> str:
    """Empty if there is no telling what kind of thing it is."""
    first = mentions[0]
    if first.kind == "place":
        name = first.subject.replace(" ", "_")
        if name in listed("regions") | listed("countries"):
            return "country" if name in listed("countries") else "region"
        return "city" if entry(first.subject).has(LARGE_PLACE) else "town"
    for clue in mentions:
        if named := context.before(_NAMED, clue.span):
            return named["site"].lower()
    if noun := _by_name(first.subject):
        return noun
    if first.kind == "name" and not any(context.before(_BELONGS, c.span) for c in mentions):
        return ""
    cues = pattern(r"\w+").findall(context.sentence(first.span).of(context.text))
    return next((noun for cue in cues if (noun := looked_up("workplaces", cue))), "company")


def _phrase(noun: str, count: int, *, is_first: bool) -> str:
    if not noun or count == 1:
        return noun and f"{'a' if is_first else 'the'} {noun}"
    ordinals = table("plain_phrases")["ordinals"]
    if is_first or count - 2 >= len(ordinals):
        return f"another {noun}"
    return f"the {ordinals[count - 2]} {noun}"


def _placed(clue: Clue, context: Context, ends: set[int]) -> Clue:
    """A name that only adds to a noun beside it is left out."""
    span, omitted = clue.span, replace(clue, general="", is_left_out=True)
    if region := context.after(_REGION_AFTER, span):
        span = Span(span.start, region.end())
    if context.after(r"'s\b", span) and not context.after(
        r"'s\s(?:own\s)?<word>\b(?<!ly|maybe)", span
    ):
        span = Span(span.start, span.end + 2)
    if named := context.before(_NAMED, span):
        closed = context.after(
            {", ": r"(?:,(?!\s(?:and|but|so|wh)))?", " (": r"\)?"}.get(named["gap"], ""), span
        )
        return replace(
            omitted, detail=Span(named.start("gap"), closed.end() if closed else span.end)
        )
    if context.after(r"\s<sites>\b", span):
        if context.before(r"\b(?:an?|the|my|our|their)\s|,\s", span):
            return replace(
                clue,
                general="local" if clue.kind == "place" else "",
                detail=span,
                is_left_out=clue.kind != "place",
            )
        return replace(clue, general="a local" if clue.kind == "place" else "a", detail=span)
    if clue.kind != "place":
        is_owner = context.after(r"\s(?:<jobs>s?|staff|management)\b", span)
        general = f"the {clue.general.split(None, 1)[1]}'s" if is_owner else clue.general
        return replace(clue, general=general, detail=span)
    comma = context.before(r",?\s", span)
    if comma and (comma.start() in ends or context.before(rf"{TAKEN},?\s", span)):
        return replace(omitted, detail=Span(comma.start(), span.end))
    if where := context.before(_WHERE, span):
        lead, reach = where["lead"].lower(), Span(where.start(), span.end)
        noun, is_way = clue.general.split()[-1], lead in ("from", "to")
        if not is_way and noun in ("town", "city") and context.before(_HOME_TOWN, reach):
            return replace(clue, general=f"{lead} town", detail=reach)
        is_added = where.start() - 1 in ends or context.before(_NOUN, reach)
        if is_added and not is_way:
            return replace(omitted, detail=reach)
        if is_way and not context.before(r"(?:'m|\bam|\bim)\s", reach):
            return replace(clue, general=f"{lead} another {noun}", detail=reach)
    return replace(clue, detail=span)
