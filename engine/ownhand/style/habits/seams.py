"""Where one clause ends and the next begins, and whether the two may be parted or joined."""

import regex

from ownhand.text.document import Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.sentences import count_words, ends_in_abbreviation
from ownhand.text.tokens import SUBJECT_ROLES

_SHORTEST_CLAUSE = 4
_LONGEST_JOINED = 40


def is_seam(document: Document, end: int, start: int) -> bool:
    """Whether a full clause ends at `end`, and one with its own subject begins at `start`."""
    token = document.token_from(start)
    if not token or token.role not in SUBJECT_ROLES or token.tag not in ("PRP", "EX", "DT"):
        return False
    verb = document.tokens[token.head]
    left = Span(document.sentence_at(end - 1).start, end)
    right = Span(start, document.sentence_at(start).end)
    return (
        verb.role in ("ROOT", "conj")
        and min(count_words(span.of(document.text)) for span in (left, right)) >= _SHORTEST_CLAUSE
        and document.word_before(end) not in rule_words("unfinished")
        and _has_main_clause(document, left)
    )


def _has_main_clause(document: Document, span: Span) -> bool:
    tokens = document.tokens[document.index_from(span.start) : document.index_from(span.end)]
    verbs = (document.tokens[token.head] for token in tokens if token.role in SUBJECT_ROLES)
    return any(verb.role in ("ROOT", "ccomp") and verb.start < span.end for verb in verbs)


def can_split(document: Document, position: int) -> bool:
    """Not where the second clause may be under an "if", a "she said", a modal or a question."""
    sentence = document.sentence_at(position)
    before = {word.partition("'")[0] for word in document.words_before(position)}
    scope = rule_words("subordinators") | rule_words("reporting_verbs") | rule_words("scope_words")
    left = document.text[sentence.start : position]
    is_bracketed = left.count("(") != left.count(")") or regex.search(r"[*_\[:]", left)
    is_question = "?" in sentence.of(document.text)
    is_blocked = is_bracketed or is_question or ends_in_abbreviation(document.text, position)
    # "He admitted the pump failed and we lost a day."
    tokens = (document.tokens[i] for i in document.token_range(Span(sentence.start, position)))
    is_reported = any(t.role == "ccomp" and document.tokens[t.head].start < t.start for t in tokens)
    return not (before & scope or is_blocked or is_reported)


def can_join(document: Document, end: int, start: int) -> bool:
    """Joining has the same risks as splitting, and must not make a sentence too long to read."""
    joined = Span(document.sentence_at(end - 1).start, document.sentence_at(start).end)
    body = joined.of(document.text)
    is_plain = count_words(body) <= _LONGEST_JOINED and not regex.search(r"[?;]", body)
    return is_plain and can_split(document, end)
