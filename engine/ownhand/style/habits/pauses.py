"""The places between two words where the mark is a matter of taste, by the parse."""

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from ownhand.style.habits.clauses import are_statements
from ownhand.style.habits.conditions import is_technical
from ownhand.style.habits.seams import has_main_clause
from ownhand.text.document import WORD, Document, as_inner, rule_words
from ownhand.text.edits import Span
from ownhand.text.sentences import count_words, ends_in_abbreviation
from ownhand.text.tokens import SUBJECT_ROLES, Token

NONE, COMMA, DASH, DOTS, BRACKET, SEMICOLON, STOP = "", ",", "-", "...", "(", ";", "."
GAP = regex.compile(
    r"""(?<=[\p{L}\d%])
    (?: (?P<dash>[ ]?(?:--|—)[ ]?|[ ][-–][ ]) | (?P<dots>(?:\.{2,}+|…)[ ]?) | [,;.]?[ ] | [ ]\( )
    (?=\p{L})""",
    regex.VERBOSE,
)
_ASIDE = regex.compile(r"(?:[\w%$'’/]++[ -]){1,17}[\w%$'’/]++(?=\)?[.!]*\s*\Z|\)[ ,])")
# "I left so I could sleep" gives a purpose, which a comma would make a result.
_PURPOSE = regex.compile(r" \S+(?:['’](?:ll|d)| (?:can|could|will|would|won|do|did|may|might))")
_SETS_OFF = regex.compile(r"[()\[\]*_;—]| [-–] |--")
_FEWEST_BEFORE, _FEWEST_AFTER = 3, 2
"""In words."""


@dataclass(frozen=True)
class Pause:
    span: Span
    """The mark and its spaces."""
    mark: str
    others: set[str]
    aside: Span | None
    """What brackets hold, or would."""


def mark_of(gap: regex.Match[str]) -> str:
    return DASH if gap["dash"] else DOTS if gap["dots"] else gap[0].strip()


def pauses(document: Document) -> Iterator[Pause]:
    for gap in GAP.finditer(document.text) if document.tokens else ():
        span, mark, token = Span(*gap.span()), mark_of(gap), document.token_from(gap.end())
        if not token or token.start != span.end:
            continue
        if mark == STOP:
            marks = _between_sentences(document, span)
        elif mark == BRACKET:
            marks = _in_brackets(document, token)
        else:
            marks = _after_opening(document, span, token) or _at_link(document, span, token)
        aside = _aside(document, span, mark) if BRACKET in marks else None
        if BRACKET in marks and not aside:
            marks -= {BRACKET, DASH, DOTS}
        if mark in marks and _is_free(document, Span(span.start, aside.end if aside else span.end)):
            is_crowded = _has_other_marks(document, span)
            if others := (marks & {NONE, COMMA} if is_crowded else marks) - {mark}:
                yield Pause(span, mark, others, aside)


def _between_sentences(document: Document, span: Span) -> set[str]:
    left, right = (document.sentence_at(at) for at in (span.start, span.end))
    first = WORD.match(document.text, span.end)
    is_free = left != right and first and as_inner(first[0])
    return {STOP, SEMICOLON, DASH} if is_free and are_statements(document, left, right) else set()


def _in_brackets(document: Document, token: Token) -> set[str]:
    """Between commas, a bare name or noun could be read as an item of a list."""
    closing = document.text.find(")", token.end) + 1
    is_linked = token.text in rule_words("aside_openers") or (
        token.tag in ("CC", "IN") and not document.word_after(closing)
    )
    return {BRACKET, COMMA} if is_linked else set()


def _after_opening(document: Document, span: Span, token: Token) -> set[str]:
    """As in "If it rains, we stay" and "Last week, I left"."""
    subject = document.tokens[token.head] if token.role in ("det", "poss") else token
    if subject.role not in SUBJECT_ROLES or document.tokens[subject.head].role != "ROOT":
        return set()
    if token.tag not in ("PRP", "PRP$", "DT", "EX"):
        return set()
    start, words = document.sentence_at(span.start).start, document.words_before(span.start)
    opening = [document.tokens[n] for n in document.token_range(Span(start, span.start))]
    parts = [own for own in opening if own.head == subject.head and own.role != "cc"]
    if not words or len(parts) != 1 or any(own.tag in (",", ":") for own in opening):
        return set()
    is_opening = (
        (len(words) == 1 and words[0] in rule_words("comma_openers"))
        or (len(words) > 1 and parts[0].role == "prep")
        or (parts[0].role == "advcl" and not rule_words("subordinators").isdisjoint(words[:2]))
    )
    # Without its comma, "If you call, it rings" would first read as "call it".
    takes_object = opening[-1].tag.startswith(("VB", "IN", "TO", "RP"))
    is_clear = token.text.lower() in rule_words("subjects") or not takes_object
    is_whole = words[-1] not in rule_words("unfinished") | rule_words("reporting_verbs")
    return {NONE, COMMA} if is_opening and is_clear and is_whole else set()


def _at_link(document: Document, span: Span, token: Token) -> set[str]:
    """Before a word that links a further clause, item or aside to what has been said."""
    link, following = token.text, document.token_from(token.end)
    if not following or link not in rule_words("conjunctions") | rule_words("aside_openers"):
        return set()
    sentence, before = document.sentence_at(span.start), document.words_before(span.start)
    if (
        len(before) < _FEWEST_BEFORE
        or count_words(document.text[span.end : sentence.end]) < _FEWEST_AFTER
        or before[-1] in rule_words("unfinished") | rule_words("before_link")
        or following.text in (",", "long", "soon")
    ):
        return set()
    # This comma may close an aside.
    if regex.search(r", (?:which|who|where)\b", document.text[sentence.start : span.start]):
        return set()
    has_subject, any_mark = _opens_clause(document, following), {NONE, COMMA, DASH, DOTS}
    if link == "but" and (has_subject or document.tokens[token.head].tag.startswith("VB")):
        return {NONE, COMMA} if _is_under(before, "subordinators") else any_mark
    if link in ("and", "or") and _ends_list(document, token):
        return {NONE, COMMA}
    is_whole = has_main_clause(document, Span(sentence.start, span.start))
    if _is_under(before, "open_words") or not (is_whole or _aside(document, span, NONE)):
        return set()
    if link == "and" and has_subject and is_whole:
        # Here the comma says how far a "when" or a "she said" reaches.
        return set() if _is_under(before, "subordinators", "reporting_verbs") else any_mark
    if link == "so" and has_subject and not _PURPOSE.match(document.text, token.end):
        return any_mark
    if link in rule_words("conjunctions"):
        return set()
    # A comma decides what a denial denies: "I didn't leave because he came".
    is_reason = link == "because" and not document.is_negated(span.start)
    is_loose = has_subject and (is_reason or link in ("although", "whereas", "though"))
    is_loose |= link == "especially" or (link, following.text) == ("even", "though")
    return {COMMA, DASH, DOTS, BRACKET, *[NONE] * is_loose}


def _is_under(before: list[str], *lists: str) -> bool:
    return any(not rule_words(name).isdisjoint(before) for name in lists)


def _opens_clause(document: Document, token: Token) -> bool:
    is_early = token.tag == "RB" or token.text in rule_words("subordinators")
    if is_early and (following := document.token_from(token.end)):
        token = following
    is_lead = token.role in ("det", "poss", "amod", "compound")
    return (document.tokens[token.head] if is_lead else token).role in SUBJECT_ROLES


def _ends_list(document: Document, token: Token) -> bool:
    """Of three items or more, with no other "and" that a comma would keep apart."""
    item, sentence = document.tokens[token.head], document.sentence_at(token.start)
    earlier = document.text[document.tokens[item.head].end : item.start]
    links = sum(document.tokens[n].role == "cc" for n in document.token_range(sentence))
    return item.role == "conj" and earlier.count(",") == 1 and links == 1


def _aside(document: Document, span: Span, mark: str) -> Span | None:
    """Only one whose end is sure: a closing bracket, or the end of a sentence that it fills."""
    found = _ASIDE.match(document.text, span.end, document.sentence_at(span.end).end)
    if not found or document.text.startswith(")", found.end()) != (mark == BRACKET):
        return None
    aside = Span(*found.span())
    tokens = (document.tokens[n] for n in document.token_range(aside))
    verbs = (document.tokens[own.head].tag.startswith("VB") for own in tokens if own.role == "cc")
    return None if mark != BRACKET and any(verbs) else aside


def _has_other_marks(document: Document, span: Span) -> bool:
    """Two dashes would make an aside of what lies between them, and brackets would nest."""
    text = document.text
    start, end = document.sentence_at(span.start).start, document.sentence_at(span.end).end
    return bool(_SETS_OFF.search(text[start : span.start] + text[span.end : end]))


def _is_free(document: Document, span: Span) -> bool:
    return not (
        document.is_protected(span)
        or is_technical(document, span.start)
        or ends_in_abbreviation(document.text, span.start)
    )
