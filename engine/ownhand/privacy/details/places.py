"""Stand-ins for organizations and places. Those that the writer only talks about stay."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from ownhand.privacy.details.classes import phrase_of
from ownhand.privacy.details.context import Context, Tie
from ownhand.privacy.details.vaguer import looked_up
from ownhand.privacy.leaks.clue import TAKEN, Clue, listed, pattern
from ownhand.text.edits import Span
from ownhand.text.lexicon import FAMILY, GIVEN, LARGE_PLACE, PLACE, WORD, entry, is_common_pair
from ownhand_resources import table

_FITS = {"employer": 0.05, "place": 0.1, "name": 0.1}
_WELL_KNOWN = 5
"""So many of the training authors write the name that it is a public one."""
_EVERYDAY = 300
_BELONGS = r"""(?:\b(?:<belonging>|<studies>|i\s<trade_verbs>)(?:\s[\w'-]+){0,4}?\s(?:at|for)
    |\b<jobs>s?\s(?:for|(?:[\w'-]+\s){0,3}at)|\b(?:been|employed|job|<jobs>)\swith
    | \b(?:employed|hired|fired|sacked|laid\soff|let\sgo|graduated|retired|resigned)\s(?:by|from)
    | \b(?:joined|quit|attend(?:s|ed|ing)?|go(?:es)?\sto|(?:co-?)?founded|own)
    | \b(?:my|our)\s(?:\w+\s)?<sites>(?:\sis|\scalled|\snamed|,|\s\())\s?(?:the\s)?"""
_AT = r"""(?<!\b(?:<not_at_places>|mad|angry|yelled|shouted|laughed|smiled|stared|aimed
    |me)\s)\bat\s(?:the\s)?
    (?P<name>(?-i:(?:St\.?\s)?\p{Lu}[\p{L}-]+(?:(?:'s|,(?=[ ]\w+[ ]&))?[ ]
    (?:(?:of|&|<name_particles>)[ ]){0,2}(?!I\b)\p{Lu}[\p{L}-]+){0,4}))"""
_PARTNER = r"\sand(?:\s(?-i:\p{Lu}[\p{L}-]+)){2,4}"
_LAST_PARTNER = r"""\sand\s(?-i:\p{Lu}\p{Ll}+)(?=[.!?]|\s(?:for|since|as)\s
    |\s(?:in|near|outside)(?:\s(?-i:\p{Lu}\p{Ll}+))+(?:[.!?]|,?\s(?:and|but|so|for|since|where)\b))"""
_FIRM_BEFORE = r"""\b(?:through|via|for|with|by|at)\s(?:the|an?)\s(?:\w+\s)?
    (?:agency|company|firm|(?:sub)?contractor)\s"""
_VISITED = r"(?<!\b<not_at_places>\s)\b(?:at|from)\s(?:the\s)?"
_APPOSED = r"""(?<!(?:^|[.!?]\s)(?:after|before|at|in|on|during|for|with|since|when|if|because|as)
    \b[^,.!?]*)
    \b(?:(?:my|our)\s<modifier>{0,2}(?-i:\p{Ll}+)|(?:the|an?)\s<modifier>{0,2}(?:<sites>|parish|village|town))
    (?P<gap>,\s)|\ban?\s<modifier>{0,3}\w+(?P<gap>\s(?:called|named)\s)"""
_CAPITALIZED = r"""(?<![\w'])(?P<name>(?!<small_words>\b)(?-i:\p{Lu}[\p{L}-]+
    (?:(?:'s|,(?=[ ]\w+[ ]&))?[ ](?:(?:&|<name_particles>)[ ]){0,2}\p{Lu}[\p{L}-]+){1,4}))"""
_UNCASED = r"""(?:\b(?:work|worked|working)|<am>\san?\s(?:<word>\s){0,3}(?:<job>|<studies>)
    (?:\s(?:on|in)\sthe(?:\s<word>){1,3})?|\band\san?\s(?:<word>\s)?<studies>)\sat\s
    (?P<name>(?!<not_employers>\b)<word>(?:\s<word>){0,2}?)(?=[.,!?]|$|\s<small_words>\b)"""
_SOMEONE_ELSE = r"\b(?:you|your|if|would|want|wants|hope|dream|could|whether)\b[^.!?]*"
_NAMED = r"\b(?P<site><sites>)(?P<gap>,?\s(?:called|named)\s|,\s|\s\()"
_LIVES = r"""\b(?:live[sd]?|living|based|moved?|moving|relocated|grew\sup|born|raised|rent|here
    |i'?m|i\sam|we're|we\sare|originally|work(?:s|ed|ing)?)\s(?:\w+\s)?(?:in|near|outside
    (?:\sof)?|to|from)\s"""
_WHERE = (
    r"\b(?P<lead>in|near|outside(?:\sof)?|out\sof|around|from|to|off?)\s(?:downtown\s|central\s)?"
)
_HOME_TOWN = (
    r"\b(?:here|else|every(?:one|body)|any(?:one|body)|(?:only|best|biggest|every|other)\s\w+)\s"
)
_NOUN = rf"""(?:\b(?:<sites>s?|<jobs>s?|<people>s?|<relatives>s?|management
    |(?:an?|the|my|our)\s(?:\w+\s)?(?!(?:<small_words>|<past_verbs>|lives|stays)\b)\w+(?<!ed|ing))
    |\w\s(?-i:\p{{Lu}}\p{{Ll}}+)(?:'s)?|\d|{TAKEN})\s"""
_PART_OF_STORY = rf"(?:{_NOUN}|{_HOME_TOWN}){_WHERE}|{TAKEN},?\s"
_DEALT_WITH = r"""\b(?:<firm_dealings>\s(?:\w+\s){0,2}?(?:for|with|from|by|to|through|against|about)
    |(?:rid(?:e|es|ing)|rode|deliver(?:s|ed|ing)?|courier(?:s|ing)?)\sfor
    |avoid|sued?|suing|through|left)\s"""
_USED = r"""\b(?:<tool_verbs>\s(?:\w+\s){0,3}?(?:in|into|on|onto|to|with|through|from)
    |take|takes|taking|took|use|uses|used|using|run|runs|prescribed|via)\s"""
_DESCRIBED = r",\s(?P<noun>an?\s<modifier>{0,3}<sites>)(?:,(?!\s(?:and|but|so|wh))|(?=[,.!?]))"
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
        # A town after a city is "another town", or the two would seem to be compared.
        sort = "town" if noun == "city" else noun
        used[sort] += 1
        for place, clue in enumerate(own):
            clue = replace(
                clue,
                default="keep" if ties[subject] is None else "generalize",
                fits=_FITS[clue.kind],
                needs_others=ties[subject] == "loose",
            )
            clue = replace(clue, general=_phrase(noun, used[sort], is_first=not place))
            yield _placed(clue, context, ends, is_only=len(own) == 1) if noun else clue


def find_visited(context: Context) -> Iterator[Clue]:
    """Whatever has a name after "at", in a sentence about the writer, is somewhere that they go."""
    for match in pattern(_AT).finditer(context.text):
        span, words = Span(*match.span("name")), _words(match["name"])
        partner = context.after(_PARTNER, span)
        if partner and len(words) == 1 and by_name(" ".join(_words(partner[0]))):
            span, words = Span(span.start, partner.end()), [*words, *_words(partner[0])]
        elif len(words) == 1 and (last := _last_partner(span, context)):
            span, words = Span(span.start, last.end), [*words, *_words(last.of(context.text))]
        subject, known = " ".join(words), [entry(word) for word in words]
        if len(words) == 1:
            is_named = not (known[0].is_ordinary or known[0].has(GIVEN + LARGE_PLACE))
            is_site = context.after(r"\s<sites>\b", span)
            is_named = is_named and bool(is_site or not match["name"].isupper())
        else:
            is_named = not all(word.is_ordinary for word in known) or bool(by_name(subject))
        is_cased = not context.sentence(span).of(context.text).isupper()
        if (
            is_named
            and is_cased
            and words[0] not in listed("not_names")
            and context.is_personal(span)
        ):
            yield Clue(span, "employer", subject=subject)


def _last_partner(span: Span, context: Context) -> Span | None:
    """The "and Finch" of a workplace, where no verb follows that would make Finch a person."""
    is_whole = span.of(context.text).lower() in listed("brands")
    found = context.before(_BELONGS, span) and context.after(_LAST_PARTNER, span)
    return Span(*found.span()) if found and not is_whole else None


def find_uncased(context: Context) -> Iterator[Clue]:
    """Without capitals, a workplace is known by having no article: "i work at golden meadows"."""
    for match in pattern(_UNCASED).finditer(context.text):
        span, words = Span(*match.span("name")), _words(match["name"])
        if not words or context.is_common_noun(span) or not match["name"].islower():
            continue
        is_plural = words[-1].endswith("s") and pattern("<sites>s|companies").fullmatch(words[-1])
        is_named = not entry(words[0]).is_ordinary if len(words) == 1 else not is_plural
        if is_named and context.is_personal(span):
            yield Clue(span, "employer", subject=" ".join(words))


def find_local(context: Context) -> Iterator[Clue]:
    """Names that say what they name, such as "Pruitt Hall", "Project Larkspur" or "Holt & Sons"."""
    for match in pattern(_CAPITALIZED).finditer(context.text):
        span, words = Span(*match.span("name")), _words(match["name"])
        is_kind = looked_up("organizations", words[-1]) or looked_up("openings", words[0])
        is_public = " ".join(words).replace(" ", "_") in lands()
        is_headline = context.sentence(span).of(context.text).istitle()
        is_apposed = context.before(_NAMED, span) and context.after(r"[,)]", span)
        if (is_kind or is_apposed or "&" in match["name"]) and not (is_public or is_headline):
            yield Clue(span, "employer", subject=" ".join(words))


@cache
def lands() -> frozenset[str]:
    return listed("countries") | listed("regions")


def _words(name: str) -> list[str]:
    return [word.removesuffix("'s") for word in WORD.findall(name.lower())]


def _tie(mentions: Sequence[Clue], context: Context) -> Tie:
    subject, kind = mentions[0].subject, mentions[0].kind
    spans = [clue.span for clue in mentions]
    public = lands() | listed("public_names")
    if subject.replace(" ", "_") in public or pattern(r"^.$|\b<occasions>$").search(subject):
        return None
    words = [entry(word) for word in subject.split()]
    is_everyday = all(word.is_ordinary and word.authors >= _EVERYDAY for word in words)
    # "Community College" has capitals, but names none.
    if is_everyday and len(words) == 2 and by_name(subject) and is_common_pair(*subject.split()):
        return None
    is_mapped = kind == "place" and entry(subject).has(PLACE + LARGE_PLACE)
    is_listed = is_mapped or subject in listed("brands") or by_name(subject)
    if context.is_common_noun(spans[0]) and not is_listed:
        return None
    if kind == "employer" and context.before(_NAMED, spans[0]) and context.is_first_person:
        return "close" if context.before(_BELONGS, spans[0]) else "loose"
    if _apposed(spans[0], context) and not entry(subject.split()[0]).authors:
        return "loose"
    if kind != "employer" and _is_new_word(subject) and is_product(spans, context):
        return None
    owner = r"\b(?:my|our|the)\s" if _is_new_word(subject) else r"\b(?:my|our)\s"
    if any(context.before(owner, s) and context.after(r"\s<sites>\b", s) for s in spans) and not (
        context.before(_BELONGS, spans[0])
    ):
        return "loose"
    cue = _LIVES if kind == "place" else _BELONGS
    cued = [s for s in spans if context.before(cue, s) and not context.before(_SOMEONE_ELSE, s)]
    if any(map(context.is_personal, cued)):
        return "close"
    # Posts often drop their subject: "Worked at Acme for a year".
    is_clipped = any(not context.says(r"\b(?:he|she|they|who)\b", span) for span in cued)
    if kind == "place":
        return "loose" if is_clipped or any(_is_scene(span, context) for span in spans) else None
    tie = _tie_of_organization(subject, kind, spans, context)
    return tie or ("loose" if is_clipped and context.is_first_person else None)


def _apposed(span: Span, context: Context) -> Span | None:
    """With its commas, if it only names the noun before it: "my native place, Vapi, is"."""
    if context.before(_FIRM_BEFORE, span) and context.after(r"[,.;!?]|\s(?:in|since|and)\s", span):
        return Span(span.start - 1, span.end)
    noun = context.before(_APPOSED, span)
    if noun and noun["gap"] == ", ":
        closed = context.after(r"(?=,\s(?:and|but|so|wh\w+)\b|[.!?])|,(?!\s(?-i:\p{Lu}))", span)
        return Span(noun.start("gap"), closed.end()) if closed else None
    return Span(noun.start("gap"), span.end) if noun else None


def _is_scene(span: Span, context: Context) -> bool:
    """The place is where something in the writer's story is, or happened."""
    if context.after(r"\s<sites>\b", span) or context.before(_PART_OF_STORY, span):
        return True
    if context.before(rf"{_WHERE}|\bat\s", span):
        return True
    is_listed = context.before(r"(?-i:\p{Lu})\w*,?\s", span)
    return bool(is_listed) and (context.is_personal(span) or context.is_past(span))


def _tie_of_organization(name: str, kind: str, spans: Sequence[Span], context: Context) -> Tie:
    if pattern(r"\b<public_bodies>\b").search(name):
        return None
    words = name.split()
    is_known = all(entry(word).authors >= _WELL_KNOWN for word in words)
    is_famous = is_known and all(is_common_pair(*pair) for pair in pairwise(words))
    is_partners = "&" in spans[0].of(context.text)
    is_local = len(words) > 1 and (words[0] == "st" or is_partners or by_name(name) is not None)
    if is_unheard_of_firm(name, spans, context):
        return "loose"
    if not is_local and (is_famous or kind != "employer"):
        return None
    visits = [span for span in spans if context.before(_VISITED, span)]
    if any(map(context.is_personal, visits)):
        return "close" if is_local or not is_known else "loose"
    is_told = (is_local and not is_famous) and (
        not is_known or any(context.opens(span) or context.is_personal(span) for span in spans)
    )
    return "loose" if visits or is_told else None


def is_unheard_of_firm(name: str, spans: Sequence[Span], context: Context) -> bool:
    """No training author writes the name, and it does what a firm does, or is dealt with as one."""
    if not _is_new_word(name) or not spans[0].of(context.text).istitle():
        return False
    last = entry(name.split()[-1])
    is_described = last.is_ordinary and not last.has(FAMILY)
    return is_described or any(
        context.before(_DEALT_WITH, span)
        or context.before(_BELONGS, span)
        or context.after(r"\s(?:\w+\s)?<firm_verbs>\b|\s<firm_matters>\b", span)
        for span in spans
    )


def is_product(spans: Sequence[Span], context: Context) -> bool:
    """A program or a medicine is the same for everyone who uses it."""
    return any(context.before(_USED, s) or context.says(r"\b<product_words>\b", s) for s in spans)


def _is_new_word(name: str) -> bool:
    known = entry(name.split()[0])
    return not (known.authors or known.is_ordinary or known.has(PLACE + LARGE_PLACE))


def by_name(subject: str) -> str | None:
    """By its last words or its first: a "Food Bank" is no bank."""
    words = [word for word in subject.split() if word not in listed("legal_forms")] or [subject]
    if len(words) > 1 and (noun := looked_up("openings", words[0])):
        return noun
    head = words[: words.index("of")] if "of" in words[1:] else words
    noun = looked_up("organizations", " ".join(head[-2:])) or looked_up("organizations", head[-1])
    if not noun and len(words) > 1 and words[-1].endswith("s") and phrase_of("animal", words[-1]):
        return "team"
    is_firm = head[-1] in listed("company_words") or words != subject.split()
    return noun or ("company" if is_firm else None)


def _noun(mentions: Sequence[Clue], context: Context) -> str:
    """Empty if there is no telling what kind of thing it is."""
    first = mentions[0]
    if first.kind == "place":
        name = first.subject.replace(" ", "_")
        if name in lands():
            return "country" if name in listed("countries") else "region"
        known = entry(first.subject)
        return "city" if known.has(LARGE_PLACE) else "town" if known.has(PLACE) else "certain area"
    for clue in mentions:
        if named := context.before(_NAMED, clue.span):
            return named["site"].lower()
    noun = by_name(first.subject)
    # "Mercy General" is a hospital, and "Dollar General" is not.
    is_doubtful = first.subject.split()[-1] in ("general", "memorial")
    if noun and not (is_doubtful and not pattern(r"\b<medical_words>s?\b").search(context.text)):
        return noun
    spans = [clue.span for clue in mentions]
    if first.kind == "name" and not any(context.before(_BELONGS, span) for span in spans):
        is_firm = is_unheard_of_firm(first.subject, spans, context)
        is_added = _apposed(first.span, context) or context.after(r"\s<sites>\b", first.span)
        return "company" if is_firm else "thing" if is_added else ""
    if entry(first.subject).has(PLACE) and not any(context.before(_BELONGS, s) for s in spans):
        return "certain place"
    if context.before(r"\bliv(?:es?|ed|ing)\sat\s", first.span):
        return "certain address"
    cues = pattern(r"\w+").findall(context.sentence(first.span).of(context.text))
    is_firm = first.subject in listed("brands") or "&" in first.span.of(context.text)
    usual = "company" if is_firm or context.before(r"\bfor\s", first.span) else "organization"
    # "A Dollar General" and "the Walgreens on Elm Street" are branches.
    if context.before(r"\ban?\s", first.span) or (
        context.before(r"\bthe\s", first.span)
        and context.after(r"(?:'s)?\s(?:on|in|near|by)\b", first.span)
    ):
        usual = "business"
    return next((noun for cue in cues if (noun := looked_up("workplaces", cue))), usual)


def _phrase(noun: str, count: int, *, is_first: bool) -> str:
    noun = noun if is_first and count == 1 else noun.removeprefix("certain ")
    if not noun or count == 1:
        return noun and f"{'a' if is_first else 'the'} {noun}"
    ordinals = table("plain_phrases")["ordinals"]
    if is_first or count - 2 >= len(ordinals):
        return f"another {noun}"
    return f"the {ordinals[count - 2]} {noun}"


def _placed_organization(clue: Clue, span: Span, context: Context, is_only: bool) -> Clue:
    noun = clue.general.split(None, 1)[1]
    if context.after(r"\s(?:<jobs>s?|staff|management)\b", span):
        return replace(clue, general=f"the {noun}'s", detail=span)
    # "A mechanic with an organization" says no more than "a mechanic".
    job = context.before(r"(?<=\b<job>)\s(?:at|with|for|in)\s(?:the\s)?", span)
    if job and is_only and noun in listed("empty_sites"):
        return replace(clue, general="", is_left_out=True, detail=Span(job.start(), span.end))
    quoted = context.before(r""",\s["“]""", span)
    if quoted and (end := context.after(r"""(?:["”],|,["”]|["”](?=\.))""", span)):
        return replace(clue, general="", is_left_out=True, detail=Span(quoted.start(), end.end()))
    if described := context.after(_DESCRIBED, span):
        return replace(clue, general=described["noun"], detail=Span(span.start, described.end()))
    # The article of "at the Harbor Hotel" belongs to the name.
    the = context.before(r"\bthe\s", span)
    is_whole = context.after(r"\s?(?:[^\w\s'&-]|$)|\s<small_words>\b", span)
    return replace(clue, detail=Span(the.start(), span.end) if the and is_whole else span)


def _placed(clue: Clue, context: Context, ends: set[int], *, is_only: bool) -> Clue:
    """A name that only adds to a noun beside it is left out."""
    span, omitted = clue.span, replace(clue, general="", is_left_out=True)
    if region := context.after(_REGION_AFTER, span):
        span = Span(span.start, region.end())
    if context.after(r"'s\b", span) and not context.after(
        r"'s\s(?:own\s)?<word>\b(?<!ly|maybe)", span
    ):
        span = Span(span.start, span.end + 2)
    if (at := context.before(r"\sat\s", span)) and at.start() in ends:
        return replace(omitted, detail=Span(at.start(), span.end))
    if named := context.before(_NAMED, span):
        closed = context.after(
            {", ": r"(?:,(?!\s(?:and|but|so|wh)))?", " (": r"\)?"}.get(named["gap"], ""), span
        )
        return replace(
            omitted, detail=Span(named.start("gap"), closed.end() if closed else span.end)
        )
    ending = context.after(r"\s(?:high|elementary|primary)(?=[.,!?]|\s<small_words>\b)", span)
    if ending and clue.kind == "place":
        return replace(clue, general="a school", detail=Span(span.start, ending.end()))
    if apposed := _apposed(span, context):
        return replace(omitted, detail=apposed)
    if context.after(r"\s(?:(?!\w+(?:ed|ing)\b)<word>\s)?<sites>\b|\s<firm_matters>\b", span):
        if context.before(r"\b(?:an?|the|my|our|their)\s|,\s", span):
            return replace(
                clue,
                general="local" if clue.kind == "place" else "",
                detail=span,
                is_left_out=clue.kind != "place",
            )
        return replace(clue, general="a local" if clue.kind == "place" else "a", detail=span)
    if clue.kind != "place":
        return _placed_organization(clue, span, context, is_only)
    if based := context.before(r"(?:,|(?<=\b<job>))\sbased\sin\s", span):
        return replace(omitted, detail=Span(based.start(), span.end))
    comma = context.before(r",?\s", span)
    if comma and (comma.start() in ends or context.before(rf"{TAKEN},?\s", span)):
        return replace(omitted, detail=Span(comma.start(), span.end))
    if where := context.before(_WHERE, span):
        lead, reach = where["lead"].lower(), Span(where.start(), span.end)
        noun, is_way = clue.general.split()[-1], lead in ("from", "to")
        if not is_way and noun in ("town", "city") and context.before(_HOME_TOWN, reach):
            return replace(clue, general=f"{lead} town", detail=reach)
        if lead in ("of", "off") and not context.before(_NOUN, reach):
            return replace(clue, detail=span)
        is_added = where.start() - 1 in ends or context.before(_NOUN, reach)
        if is_added and not is_way:
            return replace(omitted, detail=reach)
        if is_way and not context.before(r"(?:'m|\bam|\bim)\s", reach):
            return replace(clue, general=f"{lead} another {noun}", detail=reach)
    return replace(clue, detail=span)
