"""Adverbials, the words that soften or strengthen, and negation."""

from ownhand.style.register.parse import Parse, listed
from ownhand.style.register.rules import Matches, Rule

_BEFORE_NOUN = ("DT", "JJ", "JJR", "JJS", "PRP$", "POS", "WDT", "WP", "CD")


def place_adverbials(parse: Parse) -> Matches:
    return (word for word in parse.among(listed("places")) if word.kind != "noun")


def time_adverbials(parse: Parse) -> Matches:
    """The tagger calls "today" a noun, whether or not it is used as one."""
    for word in parse.among(listed("times")):
        is_conjunction = word.form == "soon" and word.after.form == "as"
        if (word.kind == "adverb" or word.role == "npadvmod") and not is_conjunction:
            yield word


def conjuncts(parse: Parse) -> Matches:
    yield from parse.phrases("conjuncts")
    for first, last in parse.phrases("opening_conjuncts"):
        if first.opens_clause and last.after.form == ",":
            yield first, last


def hedges(parse: Parse) -> Matches:
    yield from parse.phrases("hedges")
    for first, last in parse.phrases("noun_hedges"):
        if first.before.tag not in _BEFORE_NOUN:
            yield first, last


def emphatics(parse: Parse) -> Matches:
    for first, last in parse.phrases("emphatics"):
        if (first.form, first.tag) != ("just", "JJ"):
            yield first, last
    for word in parse.spelled("so", "real"):
        if word.after.kind == "adjective" and word.role != "amod":
            yield word, word.after
    for word in parse.among(listed("do")):
        if word.role == "aux" and word.after is word.head:
            yield word, word.after


def discourse_particles(parse: Parse) -> Matches:
    for word in parse.among(listed("particles")):
        # In "now that's odd", "that" is a pronoun.
        is_conjunction = (word.form, word.after.form) == ("now", "that") and word.after.tag != "DT"
        is_afterthought = word.before.form == "," and word.after.tag in (".", "")
        opens = word.opens_clause and not is_afterthought
        if opens and word.after.tag != "HYPH" and not is_conjunction:
            yield word


def neg_synthetic(parse: Parse) -> Matches:
    yield from parse.spelled("neither", "nor")
    yield from (word for word in parse.spelled("no") if word.role == "det")


def adverbs(parse: Parse) -> Matches:
    return (word for word in parse.tagged("RB", "RBR", "RBS") if word.form != "not")


def amplifiers(parse: Parse) -> Matches:
    return (word for word in parse.among(listed("amplifiers")) if word.kind != "adjective")


RULES: dict[str, Rule] = {
    "place_adverbials": place_adverbials,
    "time_adverbials": time_adverbials,
    "adverbs": adverbs,
    "conjuncts": conjuncts,
    # Biber's count, and so his norm, takes in every "only".
    "downtoners": lambda parse: parse.among(listed("downtoners")),
    "hedges": hedges,
    "amplifiers": amplifiers,
    "emphatics": emphatics,
    "discourse_particles": discourse_particles,
    "neg_synthetic": neg_synthetic,
    "neg_analytic": lambda parse: parse.spelled("not"),
}
