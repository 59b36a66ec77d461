"""Pronouns, nouns, and the rest of the noun phrase."""

import regex

from ownhand.style.register.parse import Parse, Word, listed
from ownhand.style.register.rules import Matches, Rule
from ownhand.style.register.rules.verbs import inflected
from ownhand.text.lexicon import DICTIONARY, FAMILY, GIVEN, PROPER, entry

_NOUN_ROLES = ("nsubj", "nsubjpass", "csubj", "dobj", "pobj")
_ENDINGS = tuple(listed("nominal_endings"))
# A verb comes before the ending, so "king" and "spring" are no such forms.
_ING_FORM = regex.compile(r"[aeiouy].*ings?$")


def _pronouns(key: str) -> Rule:
    """By the tag too: "US", "a mine" and "World War I" hold none."""
    return lambda parse: (
        word
        for word in parse.among(listed(key))
        if word.tag.startswith("PRP") or (word.form != word.spelling and word.tag != "NNP")
    )


def demonstrative_pronoun(parse: Parse) -> Matches:
    for word in parse.among(listed("demonstratives")):
        if word.tag == "DT" and word.role not in ("det", "mark") and word.head.role != "relcl":
            yield word


def demonstratives(parse: Parse) -> Matches:
    return (word for word in parse.among(listed("demonstratives")) if word.role == "det")


def _is_derived(word: Word) -> bool:
    singular = word.form.replace("ities", "ity").removesuffix("es").removesuffix("s")
    return listed("plain_nouns").isdisjoint((word.form, word.form.removesuffix("s"), singular))


def _is_nominalization(word: Word) -> bool:
    return word.tag in ("NN", "NNS") and word.form.endswith(_ENDINGS) and _is_derived(word)


def _is_name(word: Word) -> bool:
    """The tagger goes by the capital, and so takes "Internet Banking" for a name like "Harding"."""
    if not word.tag.startswith("NNP"):
        return False
    own, before = entry(word.form), entry(word.before.form)
    is_surname = word.before.tag == "NNP" and before.has(GIVEN) and not before.is_ordinary
    return is_surname or own.has(PROPER + GIVEN + FAMILY) or not own.has(DICTIONARY)


def _is_gerund(word: Word) -> bool:
    is_nominal = word.role in _NOUN_ROLES and (word.kind == "noun" or word.tag == "VBG")
    if not (is_nominal and _ING_FORM.search(word.form) and _is_derived(word)) or _is_name(word):
        return False
    # In "what is lacking", the clause is the subject and its verb is a progressive.
    return not word.child("aux", "nsubj")


def nominalization(parse: Parse) -> Matches:
    return filter(_is_nominalization, parse.tagged("NN", "NNS"))


def gerunds(parse: Parse) -> Matches:
    return filter(_is_gerund, parse.acting_as(*_NOUN_ROLES))


def other_nouns(parse: Parse) -> Matches:
    for word in parse.tagged("NN", "NNS", "NNP", "NNPS"):
        if not (word.form in listed("indefinites") or _is_nominalization(word) or _is_gerund(word)):
            yield word


def adj_attr(parse: Parse) -> Matches:
    for word in parse.tagged("JJ", "JJR", "JJS"):
        first = word.head if word.role == "conj" else word
        if first.role == "amod" and first.head.start > word.start:
            yield word


def adj_pred(parse: Parse) -> Matches:
    """As in Biber's count, and so in his norms, the adjective follows the verb directly."""
    for word in parse.tagged("JJ", "JJR", "JJS"):
        verb = word.before
        is_linked = verb.form in listed("be") or verb.form in inflected("linking_verbs")
        if is_linked and verb.kind == "verb" and word.role != "amod":
            yield word


def stranded_preposition(parse: Parse) -> Matches:
    for word in parse.acting_as("prep"):
        is_last = word.after.tag in (".", ",", "-RRB-", "") or word.after.form == ";"
        has_object = any(child.start > word.start and child.is_word for child in word.children)
        if word.tag == "IN" and is_last and not has_object:
            yield word


def phrasal_coordination(parse: Parse) -> Matches:
    """Two names are no choice of style."""
    for word in parse.tagged("CC"):
        has_name = word.before.tag.startswith("NNP") or word.after.tag.startswith("NNP")
        if word.before.kind and word.before.kind == word.after.kind and not has_name:
            yield word.before, word.after


RULES: dict[str, Rule] = {
    "first_person_pronouns": _pronouns("first_person"),
    "second_person_pronouns": _pronouns("second_person"),
    "third_person_pronouns": _pronouns("third_person"),
    "pronoun_it": lambda parse: (word for word in parse.spelled("it") if word.tag == "PRP"),
    "demonstrative_pronoun": demonstrative_pronoun,
    "indefinite_pronoun": lambda parse: parse.among(listed("indefinites")),
    "nominalization": nominalization,
    "gerunds": gerunds,
    "other_nouns": other_nouns,
    "prepositions": lambda parse: parse.acting_as("prep", "agent"),
    "adj_attr": adj_attr,
    "adj_pred": adj_pred,
    "demonstratives": demonstratives,
    "stranded_preposition": stranded_preposition,
    "phrasal_coordination": phrasal_coordination,
}
