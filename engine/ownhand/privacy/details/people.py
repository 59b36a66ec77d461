"""One natural stand-in for each person: their role if the post gives it, or else "someone"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import regex

from ownhand.privacy.details.classes import phrase_of
from ownhand.privacy.details.context import Context, Tie
from ownhand.privacy.details.vaguer import kin_of, looked_up, number, stage_of
from ownhand.privacy.leaks.clue import Clue, listed, pattern
from ownhand.text.edits import Span
from ownhand.text.lexicon import GIVEN, entry, is_common_pair
from ownhand_resources import table

_FITS = 0.01
_ROLE = r"""(?P<owner>my|our|the|his|her|their|an?|one\sof\s(?:my|our|the))\s
    (?P<mods>(?:(?!<small_words>\b)[\w'-]+\s){0,3}?)(?P<role><any_role>)s?"""
_ANY_NOUN = r"(?!<small_words>\b|\w+(?:ed|ing|ly)\b)(?-i:[\p{Ll}-]{3,20}|\p{Lu}{2,3}|dm|ra)"
_ROLE_BEFORE = rf"""(?:\b{_ROLE}|\b(?P<owner>my|our)\s(?P<role>{_ANY_NOUN})(?<!\b(?:<holdings>
    |<sites>|name))
    |\b(?P<owner>the|an?)\s(?P<role>{_ANY_NOUN})(?=,\s|\s(?:named|called)\s)|(?<=^
    |[.!?]\s)(?:\w+\s)??(?P<role><superiors>|<jobs>)
    |\b(?P<owner>the|my|our)\s(?P<mods><parts_of_roles>\s)?(?P<role><titles>)
    |\b(?P<role>someone|somebody)(?=\s(?:named|called)))
    (?P<gap>,?\s(?:named|called)\s|,\s|\s\(|\s)"""
_DESCRIBED_BEFORE = r"""\b(?:the|my|our|one)\s(?P<role><any_role>)
    \s(?:on|in|at|from|of)\s(?:[\w'-]+\s){0,2}[\w'-]+,\s"""
_UNLISTED_ROLE = r"""\b(?P<owner>my|our|the|his|her|their)\s(?P<mods><modifier>{0,2})
    (?P<role>(?-i:\p{Ll}+))(?P<gap>,?\s)"""
_IN_APPOSITION = r"""\b(?:an?\s(?:\w+\s)?(?:<any_role>|<titles>)|one\sof\sthem
    |the\s(?:one|<people>)\swho(?:\s\w+){1,4}),\s"""
_ROLE_AFTER = rf"(?:,\s(?:who\sis\s|who's\s)?{_ROLE}(?:,|(?=[.!?;]|$))|\s\({_ROLE}\))"
_UNLISTED_AFTER = r",\s(?P<owner>my|our|the)\s(?P<role>(?-i:\p{Ll}+))(?:,|(?=[.!?;]|$))"
_AGE_AFTER = r"""(?P<room>\sin\s(?:room|bed|bay)\s\w+)?
    (?:,\san?\s(?P<age><number>)<old>(?:\s(?P<role><people>))?(?:,|(?=\s(?:who|with)\b))
     | ,\s(?:aged?\s|only\s)?(?P<age>\d\d?),|\s\((?P<age>\d\d?)\))?"""
_CITED_BEFORE = r"""\b(?:according\sto|(?:agreed?|disagree|concur)\swith|unlike|as\sper
    |advice\sfrom(?:\s\w+\sand)?|quote\s(?:from|by)|(?:read|see|watch)|\+1(?:\s(?:to|for))?
    |<works>\b[^.!?\n]{0,60}\s(?:by|from))\s|@"""
_CITED_AFTER = r"""'s?\s(?:\w+\s){0,2}<works>\b|\s(?:et\sal|\d|blog\b)
    |(?:\s\([^)]*\))?\s(?:has\s|once\s|just\s)?(?:writes|published|wrote\s(?:an?|about)|points\sout|pointed\sout|
    (?:previously\s)?mention(?:s|ed)|wrote\sin|suggests|argues|recommends|is\sright)\b"""
_INTRODUCED = r"\b(?:name|<any_role>)(?:\sis|\swas|'s)\s"
_CALLED = r"\s?[,:-](?!\s(?:who|an?|the|my|our)\b)"
_ACTS = r"""'s\b|,\s|\s(?:\w+ly\s|then\s|both\s)?(?:<name_verbs>|<speech_verbs>|<past_verbs>
    |\w+(?:ed|s|n't)|and|who|in|from|at|on|been)\b"""
_ACTED_ON = r"""\b(?:with|by|to|from|for|and|or|about|of|on|at|after|under|against|than|via|ask|tell
    |call|contact|cc|\w+ed|\w+ing|<past_verbs>|is)\s|[,:]\s|\("""
_GREETING = r"\b(?:hi|hello|hey|dear|thanks|thank\syou),?\s"
_RETORT = r"\b(?:what,?|(?:why|how|really|seriously|please|no|yes|ok|okay|sure),)\s"
_DESCRIBED_AFTER = r"\s(?:is|was)\san?\s"


@dataclass(frozen=True)
class _Mention:
    clue: Clue
    reach: Span
    """With the role or the age that stands beside the name."""
    role: str = ""
    owner: str = ""
    ending: str | None = ""
    """What follows the stand-in; None if the name is only left out."""


def with_stand_ins(clues: Sequence[Clue], context: Context) -> Iterator[Clue]:
    """`clues` name people other than the writer, in the order of the text."""
    people = defaultdict[str, list[_Mention]](list)
    for clue in clues:
        people[clue.subject].append(_mention(clue, context))
    ties = {subject: _tie(mentions, context) for subject, mentions in people.items()}
    used = Counter[str]()
    for subject in sorted(people, key=lambda subject: ties[subject] is None):
        mentions = people[subject]
        first, later = _stand_ins(mentions, context, used)
        for place, mention in enumerate(mentions):
            clue = replace(
                mention.clue,
                general=""
                if mention.ending is None
                else (later if place else first) + mention.ending,
                is_left_out=mention.ending is None,
                detail=mention.reach,
                default="keep" if ties[subject] is None else "generalize",
                fits=_FITS,
                needs_others=ties[subject] == "loose",
            )
            if _is_spoken_to(clue.span, context):
                comma = context.before(r",\s", clue.span)
                reach = Span(comma.start() if comma else clue.span.start, clue.span.end)
                clue = replace(clue, general="", detail=reach, is_left_out=True)
            elif mention.reach == clue.span and context.before(_INTRODUCED, clue.span):
                clue = replace(
                    clue,
                    general="something I won't give"
                    if context.before(r"name.{2,4}", clue.span)
                    else "someone I won't name",
                )
            elif clue.general == "someone" and context.after(_DESCRIBED_AFTER, mention.reach):
                # "Someone was a baker" would say only that bakers exist.
                clue = replace(clue, general="someone I won't name")
            yield clue


def _is_spoken_to(span: Span, context: Context) -> bool:
    is_greeted = context.before(_GREETING, span) and context.after(r"[,.!\n]|$", span)
    return bool(is_greeted or (context.before(_RETORT, span) and context.after(r"[.!?]|$", span)))


def _mention(clue: Clue, context: Context) -> _Mention:
    span = clue.span
    # The "brother" of "my brother Cody" is no title.
    if context.before(r"\b(?:(?:my|our|the)\s|(?:my|our)\s<parts_of_roles>\s)", span):
        lead = context.after(r"(?:<any_role>|<titles>)\s", Span(span.start, span.start))
        span = Span(lead.end(), span.end) if lead and lead.end() < span.end else span
    if honorific := context.after(r"\s(?:sir|ma'?am|madam|garu|ji|sahib|bhai)\b", span):
        span = Span(span.start, honorific.end())
    role, unlisted = context.before(_ROLE_BEFORE, span), context.before(_UNLISTED_ROLE, span)
    if not role and unlisted and phrase_of("person", unlisted["role"]):
        role = unlisted
    is_open = role and role["gap"] == ", " and context.after(r"\s(?:at|from|in|of)\s", span)
    is_guessed = role and not pattern("<any_role>").fullmatch(role["role"]) and role["gap"] == ", "
    if role and not is_open and not (is_guessed and not context.after(",", span)):
        closing = {", ": ",?", " (": r"\)?"}.get(role["gap"], "")
        closed = context.after(rf"{closing}", span) if closing else None
        # In "I told my boss, Ana, and she left", the second comma also ends a clause.
        is_needed = context.after(r",\s(?:and|but|so|who|which)\b", span)
        end = closed.end() if closed and not is_needed else span.end
        if "'" in (role["mods"] or "") or (role is unlisted and role["mods"]):
            # "The owner's wife" and "our little bloke" cannot be shortened.
            return _Mention(clue, Span(role.start("gap"), end), ending=None)
        return _Mention(clue, Span(role.start(), end), _role(role), _owner(role))
    if is_open and (of := context.after(r"\sof\b", span)):
        return _Mention(clue, Span(span.start, of.end()), ending=" at")
    named = context.before(r"\s(?:named|called)\s", span)
    if named and context.before(r"\ban?\s(?:[\w-]+\s){2,4}", span):
        return _Mention(clue, Span(named.start(), span.end), ending=None)
    if context.before(r"\bthe\s", span) and context.after(r"\s(?:<sites>|family|group)\b", span):
        return _Mention(clue, span, ending=None)
    if (role := context.before(_DESCRIBED_BEFORE, span)) and context.after(",", span):
        return _Mention(clue, Span(span.start - 2, span.end + 1), _role(role), "the", None)
    if context.before(_IN_APPOSITION, span) and (shut := context.after(r",|(?=[.!?])", span)):
        return _Mention(clue, Span(span.start - 2, shut.end()), ending=None)
    unlisted = context.after(_UNLISTED_AFTER, span)
    unlisted = unlisted if unlisted and phrase_of("person", unlisted["role"]) else None
    if role := context.after(_ROLE_AFTER, span) or unlisted:
        reach = Span(span.start, role.end())
        return _Mention(clue, reach, _role(role), _owner(role))
    first = span.of(context.text).split()[0].rstrip(".").lower()
    title = looked_up("titles", first) or ""
    if epithet := context.before(r"(?<!\b<determiners>\s)\b(?:old|young|little|poor)\s", span):
        span = Span(epithet.start(), span.end)
    if not title and (owner := context.before(r"\b(?:my|our)\s", span)):
        return _Mention(clue, Span(owner.start(), span.end))
    aged = context.after(_AGE_AFTER, span)
    if not (aged and aged[0]):
        return _Mention(clue, span, title, "the" if title in listed("sole_roles") else "")
    if aged["room"] and pattern(r"\bpatients?\b").search(context.text):
        title = "patient"
    noun = aged["role"] or title or "person"
    noun = f"{stage_of(number(aged['age']))} {noun}" if aged["age"] else noun
    ending = "," if aged["age"] and context.after(r"\s(?:who|with)\b", Span(*aged.span())) else ""
    return _Mention(clue, Span(span.start, aged.end()), noun, ending=ending)


def _role(match: regex.Match[str]) -> str:
    written, word = match["role"], match["role"].lower()
    if word in listed("newcomers"):
        return "colleague"
    if word in ("someone", "somebody"):
        return ""
    # "My lad" is a child of mine, but "a lad" may be a grown man.
    is_kin = word in listed("relatives") and _is_owned(match)
    return kin_of(word) if is_kin else _in_full(match, written)


def _is_owned(role: regex.Match[str]) -> bool:
    return (role["owner"] or "").lower() not in ("a", "an", "the")


def _in_full(match: regex.Match[str], role: str) -> str:
    """A "shift lead" or a "property manager" is not just a lead or a manager."""
    role = role if role.isupper() and len(role) <= 3 else role.lower()
    before = (match.groupdict().get("mods") or "").split()[-1:]
    is_part = before and before[0].lower() in listed("parts_of_roles")
    return f"{before[0].lower()} {role}" if is_part else role


def _owner(role: regex.Match[str]) -> str:
    return (role["owner"] or ("the" if _role(role) else "")).lower()


def _tie(mentions: Sequence[_Mention], context: Context) -> Tie:
    """A public figure has none, and nor has someone who is cited."""
    if any(mention.owner.endswith(("my", "our")) for mention in mentions):
        return "close"
    words = mentions[0].clue.subject.split()
    spans = [mention.clue.span for mention in mentions]
    is_famous = len(words) > 1 and all(is_common_pair(*pair) for pair in pairwise(words))
    is_cited = any(
        context.before(_CITED_BEFORE, span) or context.after(_CITED_AFTER, span) for span in spans
    )
    is_cited = is_cited or any(
        context.before(r"\b(?:as|like)\s", s) and context.after(r"\s(?:said|says)", s)
        for s in spans
    )
    is_first_name = len(words) == 1 and entry(words[0]).has(GIVEN)
    if is_famous or words == ["x"] or "_".join(words) in listed("public_names"):
        return None
    if is_cited:
        return "loose" if is_first_name else None
    name = spans[0].of(context.text)
    is_acronym = len(words) == 1 and name[1:] != name[1:].lower() and not entry(name).has(GIVEN)
    is_acronym = is_acronym and len(name) <= 4
    is_label = name.isupper() and words[0] in listed("account_cues") | listed("number_cues")
    if is_label or context.after(r"-?\d", spans[0]):
        return None
    if is_acronym or (context.is_common_noun(spans[0]) and not entry(words[0]).has(GIVEN)):
        return None
    has_role = any(mention.role for mention in mentions)
    is_addressed = entry(words[0]).has(GIVEN) and any(context.before(_GREETING, s) for s in spans)
    spans = [span for span in spans if _takes_part(span, context, has_role)]
    if not spans:
        return "loose" if is_addressed else None
    is_familiar = has_role or is_first_name
    is_dealt_with = any(
        context.before(r"\b<dealings>\sby\s", span)
        or (context.says(r"\b<dealings>\b", span) and context.is_personal(span))
        for span in spans
    )
    is_near = context.is_first_person if has_role else any(map(context.is_personal, spans))
    is_close = is_dealt_with or (is_familiar and is_near)
    return "close" if is_close and not mentions[0].clue.needs_others else "loose"


def _takes_part(span: Span, context: Context, has_role: bool) -> bool:
    """In the story. Whoever is only greeted or answered is another member of the forum, and a name
    before a noun, as in "an Angel investor", is no person's.
    """
    if context.before(_GREETING, span) or (context.opens(span) and context.after(_CALLED, span)):
        return has_role
    if context.before(r"\b(?:an?|the|his|their)\s", span):
        return has_role or bool(context.after(r"\s(?:<sites>|family|group)\b", span))
    is_alone = context.after(r"[.!?)]|\s(?:<small_words>|n?or|sir|ma'?am|madam)\b", span)
    return has_role or bool(
        is_alone or context.before(_ACTED_ON, span) or context.after(_ACTS, span)
    )


def _stand_ins(
    mentions: Sequence[_Mention], context: Context, used: Counter[str]
) -> tuple[str, str]:
    """For the first mention, and for the later ones. No two people get the same."""
    known = next((m for m in mentions if m.owner), None) or next(
        (m for m in mentions if m.role), mentions[0]
    )
    noun = known.role or "person"
    used[noun] += 1
    if used[noun] > 1:
        ordinals = table("plain_phrases")["ordinals"]
        place = used[noun] - 2
        ordinal = ordinals[place] if place < len(ordinals) else f"{used[noun]}th"
        return f"a {ordinal} {noun}" if place else f"another {noun}", f"the {ordinal} {noun}"
    if known.owner in ("my", "our", "his", "her", "their", "the") and noun != "colleague":
        return (f"{known.owner} {noun}",) * 2
    return ("someone", "that person") if noun == "person" else (f"a {noun}", f"the {noun}")
