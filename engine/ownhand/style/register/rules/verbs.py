"""Tense, voice, modals, classes of verb, and what is put inside a verb phrase."""

from functools import cache

from ownhand.style.register.parse import Parse, Word, listed
from ownhand.style.register.rules import Matches, Rule
from ownhand_resources import table

_AUXILIARY = ("aux", "auxpass")


@cache
def inflected(key: str) -> frozenset[str]:
    """Every form of the verbs in a list. Forms that English lacks do no harm."""
    forms: set[str] = set()
    for verb in listed(key):
        stems = (verb, verb + verb[-1], verb.removesuffix("e"), verb.removesuffix("y") + "i")
        forms |= {verb, f"{verb}s", *table("register")["irregular"].get(verb, "").split()}
        forms |= {stem + ending for stem in stems for ending in ("es", "ed", "ing")}
    return frozenset(forms)


def _verbs(parse: Parse, forms: frozenset[str]) -> list[Word]:
    return [word for word in parse.among(forms) if word.kind == "verb"]


def _through_head(word: Word) -> tuple[Word, Word]:
    return word, word.head if word.head.start > word.start else word


def past_tense(parse: Parse) -> Matches:
    """The tagger sometimes takes the participle in "has walked" for a past tense."""
    for word in parse.tagged("VBD"):
        if not (word.before.head is word and word.before.role in _AUXILIARY):
            yield word


def perfect_aspect(parse: Parse) -> Matches:
    for word in _verbs(parse, listed("have")):
        # "'s" and "'d" also stand for "is" and "would".
        is_have = word.head.tag in ("VBN", "VBD") or not word.is_clitic or "v" in word.form
        if word.role == "aux" and is_have:
            yield _through_head(word)


def proverb_do(parse: Parse) -> Matches:
    return (word for word in _verbs(parse, listed("do")) if word.role not in _AUXILIARY)


def be_main_verb(parse: Parse) -> Matches:
    return (word for word in _verbs(parse, listed("be")) if word.role not in _AUXILIARY)


def _passives(parse: Parse) -> dict[Word, Word]:
    """Each passive verb, and its one auxiliary."""
    return {word.head: word for word in parse.acting_as("auxpass")}


def agentless_passive(parse: Parse) -> Matches:
    return (_through_head(aux) for verb, aux in _passives(parse).items() if not verb.child("agent"))


def by_passives(parse: Parse) -> Matches:
    for verb, auxiliary in _passives(parse).items():
        if agent := verb.child("agent"):
            yield auxiliary, agent if agent.start > auxiliary.start else auxiliary


def infinitives(parse: Parse) -> Matches:
    for word in parse.tagged("TO"):
        if word.role in _AUXILIARY and word.head.start > word.start:
            yield word, word.head


def _past_adverbs(word: Word) -> Word | None:
    """The verb after `word`, if adverbs and nothing else lie between them.

    "Not" splits an infinitive, but after an auxiliary it is only negation.
    """
    following = word.after
    while following.kind == "adverb" and (following.form != "not" or word.tag == "TO"):
        following = following.after
    return following if following.kind == "verb" and following is not word.after else None


def split_infinitive(parse: Parse) -> Matches:
    for word in parse.tagged("TO"):
        if (verb := _past_adverbs(word)) and verb.tag == "VB":
            yield word, verb


def split_auxiliary(parse: Parse) -> Matches:
    """In "would only have gone" the adverb is among the auxiliaries, and splits off no verb."""
    for word in parse.acting_as(*_AUXILIARY):
        if word.tag != "TO" and (verb := _past_adverbs(word)) and verb.role not in _AUXILIARY:
            yield word, verb


def contractions(parse: Parse) -> Matches:
    for word in parse.words:
        if word.is_clitic and word.spelling in listed("contractions"):
            is_plural = word.before.tag == "CD"
            if word.tag != "POS" and not is_plural:
                yield word.before, word


def _modals(key: str) -> Rule:
    return lambda parse: (word for word in parse.among(listed(key)) if word.tag == "MD")


def _verb_class(key: str) -> Rule:
    return lambda parse: _verbs(parse, inflected(key))


RULES: dict[str, Rule] = {
    "past_tense": past_tense,
    "perfect_aspect": perfect_aspect,
    "present_tense": lambda parse: parse.tagged("VBP", "VBZ"),
    "proverb_do": proverb_do,
    "agentless_passive": agentless_passive,
    "by_passives": by_passives,
    "be_main_verb": be_main_verb,
    "existential_there": lambda parse: parse.tagged("EX"),
    "infinitives": infinitives,
    "modal_possibility": _modals("possibility"),
    "modal_necessity": _modals("necessity"),
    "modal_predictive": _modals("prediction"),
    "verb_public": _verb_class("public_verbs"),
    "verb_private": _verb_class("private_verbs"),
    "verb_suasive": _verb_class("suasive_verbs"),
    "verb_seem": _verb_class("seeming_verbs"),
    "contractions": contractions,
    "split_infinitive": split_infinitive,
    "split_auxiliary": split_auxiliary,
}
