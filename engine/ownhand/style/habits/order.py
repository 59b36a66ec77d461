"""Where a clause or an adverb stands in its sentence. These need the parser."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice
from ownhand.text.document import WORD, Document, as_inner, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.tokens import SUBJECT_ROLES

# Words and at most one comma, up to a full stop: no aside, list or markup can be torn apart.
_WORDS = r"[\p{L}\d][\p{L}\d'’ -]*+"
_PLAIN_SENTENCE = regex.compile(rf"(?P<body>{_WORDS}(?:, {_WORDS})?)[.!]?")
_OPENING_ADVERB = regex.compile(rf"(?P<adverb>\p{{L}}+),? (?P<subject>{WORD.pattern})(?= \p{{L}})")
_INNER_ADVERB = regex.compile(rf"(?P<subject>{WORD.pattern}) (?P<adverb>\p{{Ll}}+)(?= \p{{L}})")
_REFERS_BACK = frozenset(("he", "she", "it", "they", "him", "her", "them", "his", "their", "its"))
_TIES_TO_LAST_SENTENCE = frozenset(("then", "so", "but", "and", "also", "that", "this", "too"))
_OF_A_STATE = frozenset(("recently", "generally", "originally", "initially", "eventually"))
_LONGEST = 30


def adverbial_clauses(document: Document) -> Iterator[Choice]:
    """ "We stay if it rains" and "If it rains, we stay"."""
    for sentence in document.sentences:
        match = _PLAIN_SENTENCE.fullmatch(document.text, sentence.start, sentence.end)
        parts = _two_clauses(document, Span(*match.span("body"))) if match else None
        if not match or not parts:
            continue
        first, second, is_clause_first = parts
        opening, _, rest = first.partition(" ")
        inner = as_inner(opening)
        main, clause = (second, first) if is_clause_first else (first, second)
        if inner and _may_swap(main, clause, second):
            word, _, others = second.partition(" ")
            comma = "" if is_clause_first else ","
            moved = f"{document.as_opening(word)} {others}{comma} {inner} {rest}"
            old, new = ("first", "last") if is_clause_first else ("last", "first")
            yield Choice("clause_order", Span(*match.span("body")), old, {new: moved})


def sentence_adverbs(document: Document) -> Iterator[Choice]:
    """ "Usually, I walk" and "I usually walk"."""
    for sentence in document.sentences:
        for pattern in (_OPENING_ADVERB, _INNER_ADVERB):
            match = pattern.match(document.text, sentence.start, sentence.end)
            if match and _is_movable(document, match, sentence):
                adverb, subject = match["adverb"].lower(), match["subject"]
                span = Span(*match.span())
                if pattern is _OPENING_ADVERB:
                    moved = f"{document.as_opening(subject)} {adverb}"
                    yield Choice("adverb_place", span, "first", {"inside": moved})
                elif inner := as_inner(subject):
                    moved = f"{document.as_opening(adverb)}, {inner}"
                    yield Choice("adverb_place", span, "inside", {"first": moved})


def _two_clauses(document: Document, body: Span) -> tuple[str, str, bool] | None:
    """The two halves of a sentence that is one main clause and one that can move."""
    indices, tokens = document.token_range(body), document.tokens
    subjects = [i for i in indices if tokens[i].role in SUBJECT_ROLES]
    links = [i for i in indices if plain(tokens[i].text) in rule_words("movable_clauses")]
    if len(subjects) != 2 or len(links) != 1 or len(indices) > _LONGEST:
        return None
    link = tokens[links[0]]
    verb = tokens[link.head]
    if link.role not in ("mark", "advmod") or verb.role != "advcl":
        return None
    if tokens[verb.head].role != "ROOT" or any(tokens[i].role == "cc" for i in indices):
        return None
    text = body.of(document.text)
    if links[0] == indices[0]:
        first, comma, second = text.partition(", ")
        starts_with_subject = tokens[subjects[1]].start == body.end - len(second)
        return (first, second, True) if comma and starts_with_subject else None
    first = document.text[body.start : link.start].rstrip(", ")
    second = document.text[link.start : body.end]
    is_plain = subjects[0] == indices[0] and subjects[1] > links[0] and "," not in first + second
    # The clause may belong to an inner verb ("he threatened to fire me if"), have a word of its own
    # before it ("two days after"), or give the reason for a belief ("he is in because it is lit").
    main = tokens[indices[0] : links[0]]
    has_inner_verb = any(
        token.role in ("xcomp", "ccomp", "pcomp", "acl", "advcl") for token in main
    )
    is_modified = bool(main) and (
        main[-1].head >= links[0] or plain(main[-1].text) in rule_words("before_link")
    )
    is_free = not (has_inner_verb or is_modified or plain(link.text) == "because")
    return (first, second, False) if is_plain and is_free else None


def _may_swap(main: str, clause: str, later: str) -> bool:
    """Not if a "not" or an "only" would gain or lose the clause, or a pronoun lose its noun."""
    in_main, in_later = (
        {*regex.findall(r"n't|\p{L}+?(?=n't|\b)", plain(part))} for part in (main, later)
    )
    return (
        min(len(main.split()), len(clause.split())) >= 3
        and in_main.isdisjoint(rule_words("reaching_words") | _TIES_TO_LAST_SENTENCE)
        and in_main.isdisjoint(rule_words("negations"))
        and not regex.search(r"(?:do|ca|s|d)nt\b", main)
        and in_later.isdisjoint(_REFERS_BACK)
    )


def _is_movable(document: Document, match: regex.Match[str], sentence: Span) -> bool:
    subject = plain(match["subject"]).partition("'")[0]
    if match["adverb"].lower() not in rule_words("movable_adverbs"):
        return False
    if subject not in rule_words("subjects") | {"you", "it"} or "?" in sentence.of(document.text):
        return False
    # An adverb follows "is" or "can", and beside "not" its place is its meaning.
    following = document.word_after(match.end())
    is_auxiliary = following in rule_words("question_verbs") or following.endswith("n't")
    is_verb = document.tag_from(match.end()).startswith(("VB", "JJ", "DT"))
    # "I also ran" can mean that others ran too, and "Also, I ran" cannot.
    is_focus = match["adverb"] == "also"
    adverb = match["adverb"].lower()
    # "I answered honestly" and "I am recently divorced" are about one word, not the sentence.
    is_manner = adverb in ("honestly", "personally") and following not in (
        rule_words("stance_verbs") | rule_words("liking_verbs")
    )
    is_state = document.tag_from(match.end()) in ("JJ", "VBN") and adverb in _OF_A_STATE
    has_contrast = " but " in sentence.of(document.text) and adverb == "unfortunately"
    return is_verb and not (is_auxiliary or is_focus or is_manner or is_state or has_contrast)
