"""The functions that the templates of `details.toml` call. None means that nothing need change."""

from collections.abc import Callable, Mapping
from functools import cache

import regex

from ownhand.privacy.details.classes import phrase_of
from ownhand.privacy.details.context import Context
from ownhand.privacy.leaks.clue import listed, pattern
from ownhand.text.edits import Span
from ownhand.text.lexicon import FAMILY, GIVEN, entry, is_common_pair
from ownhand_resources import table

Match = regex.Match[str]
_SEXES = frozenset(("female", "male"))
_OF_AGE = 18
_PLANNED = r"""\b(?:for\s<weekday>|tomorrow|tonight|next\s(?:week|<weekday>)|calendar|appointment
    |(?:re)?scheduled|booked)\b"""


@cache
def broader(name: str) -> Mapping[str, str]:
    """From each word of a table of `plain_phrases.toml` to the phrase that it is listed under."""
    groups = table("plain_phrases")[name].items()
    return {word.replace("_", " "): phrase for phrase, own in groups for word in own.split()}


def looked_up(name: str, words: str) -> str | None:
    return broader(name).get(" ".join(words.lower().replace("-", " ").split()))


def number(words: str) -> float:
    """Of "11", "eleven" or "twenty-two"; 1 for "a"."""
    if digits := regex.search(r"\d+(?:\.\d+)?", words):
        return float(digits[0])
    values = table("plain_phrases")["numbers"]
    return sum(values.get(word, 0) for word in regex.findall(r"\p{L}+", words.lower())) or 1


def job_of(words: str) -> str:
    """A job that few people have gives way to its field."""
    unlisted = None if words.lower() in listed("jobs") else phrase_of("job", words)
    return looked_up("jobs", words) or unlisted or words.lower()


def kin_of(word: str) -> str:
    single = word.lower() if looked_up("kin", word) else word.lower().removesuffix("s")
    general = looked_up("kin", single) or single
    if single == word.lower() or general == single:
        return general if single == word.lower() else word.lower()
    return "children" if general == "child" else f"{general}s"


def stage_of(age: float) -> str:
    """An adjective."""
    stages = table("plain_phrases")["stages"]
    return str(next(stage for stage, below in stages.items() if age < below))


def _job(match: Match, context: Context) -> str | None:
    modifiers = (match.groupdict().get("mods") or "").lower().split()
    plain = [word for word in modifiers if word in listed("plain_adjectives")]
    # A "funeral director" is no manager.
    job = looked_up("jobs", " ".join([*modifiers[-1:], match["job"]])) or job_of(match["job"])
    if match["job"].lower() in listed("empty_jobs") and plain != modifiers:
        job = phrase_of("job", match["it"]) or "worker"
        job = "staff member" if job == "worker" else job
    plain = [word for word in plain if word not in job.split()]
    return " ".join([*plain, *_identity(modifiers, context), job])


def _identity(modifiers: list[str], context: Context) -> list[str]:
    """Where the post is about being treated differently for it, it is the point, and stays."""
    if not pattern(r"\b<unfairness>").search(context.text):
        return [word for word in modifiers if word in _SEXES]
    return [word for word in modifiers if word in listed("identities") | _SEXES]


def _only(match: Match, context: Context) -> str | None:
    """For "the only night nurse who speaks Tagalog"."""
    general = _one_of_more(match, context)
    needs_noun = general and general.startswith("in ") and pattern(r"as\b").match(match[0])
    return f"someone {general}" if needs_noun else general


def _one_of_more(match: Match, context: Context) -> str | None:
    head, rest = match["job"].lower(), match["rest"] or ""
    modifiers = match["mods"].split()
    is_anyone = head in ("one", "person", "guy", "employee")
    # Whoever says that they are the only one of their kind is making a point of it.
    if identity := [word for word in modifiers if word.lower() in listed("identities") | _SEXES]:
        return " ".join(["a", *identity, "person" if is_anyone else job_of(head)])
    if pattern(r"\b(?:speaks?|fluent|knows\show|trained|certified|qualified|licen[sc]ed)\b").search(
        rest
    ):
        return (
            "one of the few with my skills" if _is_writer(match) else "one of few with that skill"
        )
    if head == "member" and any(word.endswith("ing") for word in modifiers):
        return None
    if is_anyone:
        return "in the minority" if modifiers else None
    if not (pattern("<job>|<people>|student").fullmatch(head) or phrase_of("job", head)):
        is_person = phrase_of("person", head) or match["job"].istitle()
        return "in the minority" if is_person else "in an unusual position"
    general = "staff member" if head in listed("empty_jobs") else job_of(head)
    earlier = context.text[context.sentence(Span(*match.span())).start : match.start()]
    jobs = {job_of(job[0]) for job in pattern(r"\b<jobs>\b").finditer(earlier)}
    is_qualified = pattern(r"\b(?:who|that|with)\b").search(rest)
    return "in an unusual position" if general in jobs or is_qualified else f"a {general}"


def _is_writer(match: Match) -> bool:
    return bool(pattern(r"<am>|as\b|being\b").match(match[0]))


def _kin(match: Match, context: Context) -> str | None:
    return kin_of(match["kin"])


def _household(match: Match, context: Context) -> str | None:
    """For "the Hendersons"."""
    name, plural = entry(match["surname"]), entry(f"{match['surname']}s")
    return "some people" if name.has(FAMILY) and not (name.is_ordinary or plural.authors) else None


def _decade(match: Match, context: Context) -> str | None:
    return f"under {_OF_AGE}" if number(match["age"]) < _OF_AGE else _time_of_life(match, context)


def _time_of_life(match: Match, context: Context) -> str | None:
    age = int(number(match["age"]))
    return "young" if age < 13 else "in my teens" if age < 20 else f"in my {age // 10}0s"


def _stage(match: Match, context: Context) -> str | None:
    age, span = number(match["age"]), Span(*match.span("it"))
    stage = stage_of(age)
    if context.after(r"\s(?:<people>|<relatives>|male|female)\b", span):
        return stage
    # Nobody says "she is adult" or "my young son is young".
    if stage == "adult" or context.before(rf"\b{stage}\s(?:\S+\s){{1,4}}", span):
        under = (f"under {limit}" for limit in (10, 13, 20) if age < limit)
        return next(under, f"{age // 10:.0f}0-something")
    return stage


def _someone_aged(match: Match, context: Context) -> str | None:
    age = number(match["age"])
    stage = stage_of(age)
    nouns = {"young": "child", "teenage": "teenager", "adult": f"person in their {age // 10:.0f}0s"}
    return nouns.get(stage, f"{stage} person")


def _how_long(match: Match, context: Context) -> str | None:
    words = match["long"].lower()
    count = number(regex.sub(r"\band a half\b", "", words))
    if regex.search(r"week|wk", words):
        return "some weeks" if count > 1 else None
    if regex.search(r"month|mos\b", words):
        return "some time" if count >= 12 else "some months" if count > 1 else None
    years = count * 10 if "decade" in words else count
    return "many years" if years >= 8 else "several years" if years >= 3 else "some time"


def _ago(match: Match, context: Context) -> str | None:
    long = _how_long(match, context)
    return {None: "recently", "some weeks": "recently"}.get(long, f"{long} ago")


def _part_of_day(match: Match, context: Context) -> str | None:
    hour, half = int(match["hour"]), (match["half"] or "").lower()[:1]
    if match["named"]:
        return " ".join(match["named"].split())
    if not half and hour <= 12 and not match["hour"].startswith("0"):
        is_planned = context.says(_PLANNED, Span(*match.span("it")))
        return "at a certain time" if is_planned else "at one point"
    return _part(hour, half)


def _part(hour: int, half: str) -> str:
    hour = hour % 12 + 12 * (half == "p") if half else hour
    parts = table("plain_phrases")["parts_of_day"]
    return str(next(part for part, below in parts.items() if hour < below))


def _day(match: Match, context: Context) -> str | None:
    """For a date with the word before it."""
    span, lead = Span(*match.span("it")), (match["lead"] or "").lower().strip()
    if lead == "last" and regex.search(r"\d{4}", match["it"]):
        lead = "in"
    if lead == "since":
        return "for some time"
    if lead == "the week of":
        return "a certain week"
    if lead not in ("", "on", "in", "last", "back in"):
        return f"{lead} a certain date"
    if not lead and context.before(r"\b(?:the|my|our|their)\s", span):
        return "" if context.after(r"\s<word>", span) else "day"
    if not lead and not context.opens(span):
        return "one day" if context.before(r"\b(?:\w+ed|it|me)\s", span) else "a certain day"
    if lead == "on" and context.before(r"\b(?:is|was|be)\s|'s\s", span):
        return "on a certain day"
    if lead != "last" and not context.is_past(span):
        is_ahead = context.before(r"\b<ahead_verbs>\b[^,;]*", span)
        return (
            "on a certain day" if lead != "in" else "before long" if is_ahead else "at some point"
        )
    leads = {"last": "recently", "in": "a while ago", "back in": "a while ago"}
    return leads.get(lead) or f"one {_named_part(match) or 'day'}"


def _holiday(match: Match, context: Context) -> str | None:
    lead = match["lead"].lower()
    leads = {"since": "for some time", "last": "a while ago", "at": "around a holiday"}
    return leads.get(lead, f"{lead} a holiday")


def _named_part(match: Match) -> str:
    """Of the day, as in "the night of 3 August" or "on May 2 at 6:45 am"."""
    if named := pattern(r"\b(?:night|morning|evening|afternoon)\b").search(match["it"]):
        return named[0].lower()
    clock = pattern(r"(?P<hour>\d\d?)(?:[:.]\d\d)?\s?(?P<half>[ap])m\b").search(match["it"])
    return _part(int(clock["hour"]), clock["half"].lower()).split()[-1] if clock else ""


def _ailment(match: Match, context: Context) -> str | None:
    whole, name, tail = match["it"].lower(), match["ailment"], match["tail"]
    kinds = set(match["mods"].lower().split() if match["mods"] else ()) - listed("plain_adjectives")
    if not kinds and name.lower() in listed("vague_ailments"):
        return None
    if match.groupdict().get("drug"):
        return "medication"
    if tail and (general := looked_up("ailment_endings", tail)):
        return general
    general = looked_up("ailments", name)
    if general is None and pattern(r"(?:ectomy|plasty|oscopy|otomy)\b").search(whole):
        return "a medical procedure"
    return general or "a health condition"


def _unlisted_ailment(match: Match, context: Context) -> str | None:
    if match["it"].lower().split()[-1].removesuffix("s") in listed("vague_ailments"):
        is_plain = listed("plain_adjectives").issuperset(match["mods"].lower().split())
        if is_plain:
            return None
    return phrase_of("ailment", match["it"])


def _animal(match: Match, context: Context) -> str | None:
    noun = match["animal"].lower()
    is_plural = noun.endswith("s") and not noun.endswith(("us", "ss"))
    return f"{phrase_of('animal', match['it'])}{'s' * is_plural}"


def _unnamed(match: Match, context: Context) -> str | None:
    """The noun without the words before it, unless everyone says them together."""
    *_, last = modifiers = match["mods"].lower().split()
    noun = match["what"].lower()
    is_plain = (listed("plain_adjectives") | listed("vague_adjectives")).issuperset(modifiers)
    is_one_noun = is_common_pair(last, noun) or phrase_of("compound", f"{last} {noun}")
    return None if is_plain or is_one_noun else noun


def _languages(match: Match, context: Context) -> str | None:
    """In "I speak Polish and Dave, my boss, minds", the list has ended before the name."""
    spoken = match.captures("language")
    unlisted = (name for name in spoken if not pattern("<languages>").fullmatch(name))
    if any(entry(name).has(GIVEN + FAMILY) for name in unlisted):
        return None
    return f"{'two' if len(spoken) == 2 else 'several'} other languages"


def _state(match: Match, context: Context) -> str | None:
    return looked_up("states", match["state"])


def _thing(match: Match, context: Context) -> str | None:
    return looked_up("things", match["thing"])


FUNCTIONS: Mapping[str, Callable[[Match, Context], str | None]] = {
    "job": _job,
    "only": _only,
    "kin": _kin,
    "household": _household,
    "decade": _decade,
    "time_of_life": _time_of_life,
    "holiday": _holiday,
    "unlisted_ailment": _unlisted_ailment,
    "animal": _animal,
    "unnamed": _unnamed,
    "stage": _stage,
    "someone_aged": _someone_aged,
    "how_long": _how_long,
    "ago": _ago,
    "part_of_day": _part_of_day,
    "day": _day,
    "ailment": _ailment,
    "languages": _languages,
    "state": _state,
    "thing": _thing,
}
