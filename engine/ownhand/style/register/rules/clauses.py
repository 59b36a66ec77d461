"""Questions, and the ways in which one clause hangs on another."""

from collections.abc import Iterator

from ownhand.style.register.parse import EDGE, Parse, Word, listed
from ownhand.style.register.rules import Matches, Rule
from ownhand.style.register.rules.verbs import inflected
from ownhand.text.tokens import SUBJECT_ROLES

_WH_TAGS = ("WDT", "WP", "WP$", "WRB")
_RELATIVES = ("who", "whom", "whose", "which")
_REPORTING = ("public_verbs", "private_verbs", "suasive_verbs")


def _clause_of(word: Word) -> Word:
    """The nearest verb above `word`."""
    word = word.head
    while word is not EDGE and word.kind != "verb" and word.tag != "MD":
        word = word.head
    return word


def wh_question(parse: Parse) -> Matches:
    for word in parse.tagged(*_WH_TAGS):
        opens = word.opens_clause or word.before.tag in ("CC", "UH") or word.before.form == "so"
        verb = _clause_of(word)
        if opens and word.form != "that" and verb.role not in ("relcl", "advcl", "csubj"):
            subject = verb.child(*SUBJECT_ROLES)
            finite = verb.child("aux", "auxpass") or verb
            is_inverted = subject and word.start < finite.start < subject.start
            if is_inverted or (subject is word and _ends_in_question_mark(word)):
                yield word


def _ends_in_question_mark(word: Word) -> bool:
    while word is not EDGE and word.tag != ".":
        word = word.after
    return "?" in word.form


def _that_after(kind: str) -> Rule:
    """In "the trouble is that", the clause completes the subject and not the verb."""
    return lambda parse: (
        (word.before, word)
        for word in parse.spelled("that")
        if word.tag == "IN" and word.before.kind == kind and word.before.form not in listed("be")
    )


def wh_clause(parse: Parse) -> Matches:
    """Biber counts the complements of full verbs, and so not "this is how"."""
    for word in parse.tagged(*_WH_TAGS):
        is_relative = word.form in ("that", "which")
        follows_verb = word.before.kind == "verb" and word.before.form not in listed("be")
        if follows_verb and not is_relative and not _opens_adverbial(word):
            yield word.before, word


def _opens_adverbial(word: Word) -> bool:
    """As in "left when it rained". The parser often reads "remember when" that way too."""
    if word.form in listed("asking_words") or word.before.form in inflected("knowing_verbs"):
        return False
    role = _clause_of(word).role
    return role not in ("ccomp", "xcomp") if word.form == "when" else role == "advcl"


def _participial_clause(tag: str) -> Rule:
    return lambda parse: (
        word
        for word in parse.tagged(tag)
        if word.role in ("advcl", "ccomp")
        and word.opens_clause
        and not word.child("aux", "auxpass", *SUBJECT_ROLES)
    )


def _participle_after_noun(tag: str) -> Rule:
    return lambda parse: (
        (word.before, word)
        for word in parse.tagged(tag)
        if word.role == "acl" and word.before.kind == "noun"
    )


def _relatives(parse: Parse, forms: tuple[str, ...]) -> Iterator[tuple[Word, str]]:
    """Each pronoun that follows the noun it stands for, and its role in its own clause."""
    for word in parse.spelled(*forms):
        # ", which" is a feature of its own.
        is_set_off = word.before.form == "," and word.form not in ("which", "that")
        noun = word.before.before if is_set_off else word.before
        is_noun = noun.kind == "noun" or noun.tag in ("CD", "DT")
        is_asked = word.form != "that" and _clause_of(word).role == "ccomp"
        if is_noun and not is_asked:
            yield word, word.head.role if word.role == "poss" else word.role


def _relative(forms: tuple[str, ...], roles: tuple[str, ...]) -> Rule:
    return lambda parse: (word for word, role in _relatives(parse, forms) if role in roles)


def pied_piping(parse: Parse) -> Matches:
    for word in parse.spelled(*_RELATIVES):
        if word.before.tag == "IN":
            yield word.before, word


def sentence_relatives(parse: Parse) -> Matches:
    """Any "which" that is set off: a parse cannot tell whether it means a clause or a noun."""
    for word in parse.spelled("which"):
        if word.before.form in (",", "(", "-", "--", "–", "—"):
            yield word


def because(parse: Parse) -> Matches:
    yield from (word for word in parse.spelled("because") if word.after.form != "of")
    yield from (word for word in parse.spelled("cause", "cos") if word.role == "mark")


def though(parse: Parse) -> Matches:
    """Only where it opens a clause: in "it was fine, though" it is an adverb."""
    for word in parse.spelled("though", "although"):
        is_conjunction = word.tag == "IN" or word.form != word.spelling
        if word.form == "although" or (is_conjunction and word.after.tag not in (".", ",", "")):
            yield word


def other_adv_sub(parse: Parse) -> Matches:
    for word in parse.acting_as("mark"):
        is_complement = word.form in ("for", "whether") and word.head.role != "advcl"
        if not is_complement and word.form not in listed("subordinators_elsewhere"):
            yield word


def that_deletion(parse: Parse) -> Matches:
    for clause in parse.acting_as("ccomp"):
        verb, subject = clause.head, clause.child(*SUBJECT_ROLES)
        if subject and verb.start < subject.start < clause.start:
            finite = clause.child("aux", "auxpass") or clause
            is_reported = any(verb.form in inflected(key) for key in _REPORTING)
            is_finite = finite.tag in ("VBD", "VBP", "VBZ", "MD")
            if is_reported and is_finite and _is_bare(verb, subject):
                yield verb, subject


def _is_bare(verb: Word, subject: Word) -> bool:
    """Whether only the subject's own words lie between the two, and none of them asks."""
    word = verb.after
    while word is not subject:
        if not word.is_word or word.tag in (*_WH_TAGS, "IN"):
            return False
        word = word.after
    return subject.tag not in _WH_TAGS


def clausal_coordination(parse: Parse) -> Matches:
    for word in parse.tagged("CC"):
        clause = word.head
        if word.start > clause.start:
            later = (child for child in clause.children if child.start > word.start)
            clause = next((child for child in later if child.role == "conj"), EDGE)
        if clause.child(*SUBJECT_ROLES) and word.role == "cc":
            yield word


RULES: dict[str, Rule] = {
    "wh_question": wh_question,
    "that_verb_comp": _that_after("verb"),
    "that_adj_comp": _that_after("adjective"),
    "wh_clause": wh_clause,
    "present_participle": _participial_clause("VBG"),
    "past_participle": _participial_clause("VBN"),
    "past_participle_whiz": _participle_after_noun("VBN"),
    "present_participle_whiz": _participle_after_noun("VBG"),
    "that_subj": _relative(("that",), SUBJECT_ROLES),
    "that_obj": _relative(("that",), ("dobj", "pobj")),
    "wh_subj": _relative(_RELATIVES, SUBJECT_ROLES),
    "wh_obj": _relative(_RELATIVES, ("dobj", "pobj")),
    "pied_piping": pied_piping,
    "sentence_relatives": sentence_relatives,
    "because": because,
    "though": though,
    "if": lambda parse: parse.spelled("if", "unless"),
    "other_adv_sub": other_adv_sub,
    "that_deletion": that_deletion,
    "clausal_coordination": clausal_coordination,
}
