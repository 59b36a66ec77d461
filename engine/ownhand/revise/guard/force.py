"""Rules on how a thing is claimed: its cues, its tense, and whether it is asked."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise, starmap

import regex

from ownhand.revise.guard.cues import Cue
from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word, are_synonyms
from ownhand_resources import table, words

_AUXILIARY = r"(?:am|is|are|was|were|does|did|has|can|could|should|would|will)(?:n't)?"
# Chat leaves the question mark out, and the order of the words still asks.
_UNMARKED_QUESTION = regex.compile(
    rf"""(?:^|[.!][ ]|^\w+,[ ])(?:(?:so|and|but|also)[ ])?(?:
      (?:what|why|how|where|when|who)(?:[ ](?:much|many|long))?[ ](?:{_AUXILIARY}|do)\b
    | {_AUXILIARY}[ ](?:i|you|we|he|she|they|it|there|any\w*|this|that)\b
    | (?:do|have)[ ](?:i|you|we|they)\b | any(?:one|body)[ ](?:know|else|have)\b)""",
    regex.VERBOSE | regex.IGNORECASE,
)


def unmatched_cues(one: Reading, other: Reading) -> list[Cue]:
    """The cues of `one` whose meaning `other` lacks, one for each meaning."""
    meanings = {cue.meaning for cue in other.cues}
    free = {word.lemma for word in other.free}
    return list(
        {
            cue.meaning: cue
            for cue in one.cues
            if cue.kind != "none"
            and cue.meaning not in meanings
            # The same words may be parsed in two ways.
            and not all(word.lemma in free for word in cue.words)
            and not (cue.kind == "connective" and _has_same_words(cue, other))
        }.values()
    )


def _has_same_words(cue: Cue, other: Reading) -> bool:
    return all(word.plain in other.plains for word in cue.words)


def altered_cue(old: Reading, new: Reading) -> str | None:
    """The kind of cue that went or came and may not."""
    lost, came = unmatched_cues(old, new), unmatched_cues(new, old)
    for cues, others, loose in ((lost, came, "may_drop"), (came, lost, "may_add")):
        for cue in cues:
            is_replaced = _is_implied(cue, new if cues is lost else old) or any(
                {cue.meaning, other.meaning} in _close() for other in others
            )
            if not is_replaced and cue.meaning not in words("guard_cues", loose):
                return cue.kind
    for cue in lost:
        if cue.kind in ("modality", "connective") and any(
            other.kind == cue.kind and {cue.meaning, other.meaning} not in _close()
            for other in came
        ):
            return cue.kind
    return None


def _is_implied(cue: Cue, other: Reading) -> bool:
    """A participle can give a reason: "they apply, thinking that they will get in"."""
    return cue.meaning == "cause" and any(
        word.tag == "VBG" and word.role == "advcl" and not other.children(word, "aux", "mark")
        for word in other.words
    )


@cache
def _close() -> list[set[str]]:
    return [set(pair.split("=")) for pair in words("guard_cues", "close")]


def turns_or_into_and(old: Reading, new: Reading) -> bool:
    """Or the reverse. After a negation the two can mean the same."""
    ands, ors = (
        sum(word.plain == joint for word in new.free + _cued(new))
        - sum(word.plain == joint for word in old.free + _cued(old))
        for joint in ("and", "or")
    )
    return ands * ors < 0 and old.plains.isdisjoint(("not", "no", "never", "without"))


def _cued(reading: Reading) -> list[Word]:
    return [word for cue in reading.cues if cue.kind != "none" for word in cue.words]


def merges_hedges(old: Reading, new: Reading) -> bool:
    """One "may" does not stand for two: each hedges a claim of its own."""
    before, after = (
        sum(cue.meaning in ("could", "possible", "ability") for cue in side.cues)
        for side in (old, new)
    )
    return old.means("possible") and before > max(after, 1)


def alters_question(old: Reading, new: Reading) -> bool:
    # "Maybe call them?" suggests, and asks nothing.
    is_suggestion = old.text.startswith(("Maybe", "Perhaps")) and new.means("possible")
    before, after = (len(regex.findall(r"\?+", side.typed)) for side in (old, new))
    return (_asks(old) != _asks(new) and not (is_suggestion and _asks(old))) or after > before > 0


def _asks(reading: Reading) -> bool:
    return "?" in reading.text or bool(_UNMARKED_QUESTION.search(reading.text))


def alters_tense(old: Reading, new: Reading) -> bool:
    before, after = list(_tenses(old)), list(_tenses(new))
    for one, other in ((before, after), (after, before)):
        times = {time for _, time in other}
        if times == {"present"} and any(t == "past" and v.role != "relcl" for v, t in one):
            return True
        for verb, time in one:
            same = {t for v, t in other if v.lemma == verb.lemma}
            if verb.lemma == "be" and _count(one, "be") != _count(other, "be"):
                continue
            same = same or {t for v, t in other if len(one) == len(other) and _is_like(v, verb)}
            if time == "past" and same == {"present"}:
                return True
    return False


def alters_future(old: Reading, new: Reading) -> bool:
    """Whether a main verb has passed between "will" and the simple present."""
    before, after = (
        {
            (verb.lemma, verb.tag in ("VBZ", "VBP"))
            for verb in side.words
            if verb.role == "ROOT"
            and verb.lemma not in ("be", "need", "have")
            and (
                verb.tag in ("VBZ", "VBP")
                or any(a.plain == "will" for a in side.children(verb, "aux"))
            )
        }
        for side in (old, new)
    )
    return any((lemma, not is_present) in after - before for lemma, is_present in before - after)


def _count(tenses: list[tuple[Word, str]], lemma: str) -> int:
    return sum(verb.lemma == lemma for verb, _ in tenses)


def alters_auxiliary(old: Reading, new: Reading) -> bool:
    """What shows of the tense without a parser."""
    return old.plains.isdisjoint(("was", "were")) != new.plains.isdisjoint(("was", "were"))


def _is_like(first: Word, second: Word) -> bool:
    return are_synonyms(first.lemma, second.lemma)


def _tenses(reading: Reading) -> Iterator[tuple[Word, str]]:
    """Each verb that has a tense. A perfect may stand for a past or a present."""
    for verb in reading.words:
        if verb.tag.startswith("VB") and verb.role not in ("aux", "auxpass", "amod"):
            group = [*reading.children(verb, "aux", "auxpass"), verb]
            is_perfect = any(word.lemma == "have" for word in group[:-1])
            if group[0].plain in words("guard", "timeless") or group[0].tag == "VBN":
                yield verb, "either"
            elif group[0].tag == "VBD":
                yield verb, "past"
            elif is_perfect or group[0].plain in ("could", "would"):
                yield verb, "either"
            elif group[0].tag in ("VBZ", "VBP", "MD"):
                yield verb, "present"


def breaks_grammar(old: Reading, new: Reading) -> bool:
    return _loose_ends(new) > _loose_ends(old) or any(
        len(p.findall(new.typed)) > len(p.findall(old.typed)) for p in _broken_grammar()
    )


def _loose_ends(reading: Reading) -> int:
    """An "if" with no verb after it, and a dash at the very end."""
    unfinished = sum(
        word.plain in ("if", "unless")
        and not any(starmap(_may_be_verb, pairwise(reading.words[word.index :])))
        and len(reading.words) - word.index > 3
        for word in reading.words
    )
    return unfinished + reading.typed.endswith(("-", "–", "—"))


def _may_be_verb(before: Word, word: Word) -> bool:
    """The parser takes the last word of "if rent increases" for a plural."""
    return word.tag[:2] in ("VB", "MD", "") or (before.tag, word.tag) == ("NN", "NNS")


@cache
def _broken_grammar() -> list[regex.Pattern[str]]:
    return [regex.compile(pattern) for pattern in table("guard")["broken_grammar"]]
