"""Commas that are a matter of taste."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.seams import is_seam
from ownhand.text.document import WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.tokens import SUBJECT_ROLES

_CLOSING_ASIDE = regex.compile(r"(?<=\p{L}) \((?P<aside>\p{L}[\p{L}\d'’ -]+)\)(?=[.!]|\s*\Z)")
_BEFORE_BUT = regex.compile(r"(?<=\p{L})(?<!thing|\ball|\bhelp)(?P<comma>,?) but (?=\p{L})")
_BEFORE_CLOSER = regex.compile(r"(?<=\p{L} \p{L}+ \p{L}+)(?P<comma>,?) (?:too|though)(?=[.!]|\Z)")
_SHORTEST_ASIDE = 3
_FORMS = {"comma": ",", "none": ""}
_OPENING_WORD = regex.compile(rf"(\p{{L}}+|[Ff]or example|[Oo]f course)(,?) ({WORD.pattern})")
# Three or more items of one or two words, so that no comma here can be setting off a phrase.
_ITEM = r"\p{L}+(?: \p{L}+)?"
_LIST = regex.compile(rf"\b\p{{L}}+, (?P<item>{_ITEM})(?P<comma>,?) (?:and|or) \p{{L}}")


def after_opening_word(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = _OPENING_WORD.match(document.text, sentence.start, sentence.end)
        if not match or (
            " " not in match[1] and plain(match[1]) not in rule_words("comma_openers")
        ):
            continue
        if plain(match[3]).partition("'")[0] in rule_words("after_opener"):
            yield _comma("opening_comma", Span(*match.span(2)))


def after_opening_clause(document: Document) -> Iterator[Choice]:
    """As in "If it rains, we stay"."""
    tokens = document.tokens
    for sentence in document.sentences:
        first, last = document.index_from(sentence.start), document.index_from(sentence.end)
        if first == last or plain(tokens[first].text) not in rule_words("subordinators"):
            continue
        verb = tokens[first].head
        if tokens[verb].role != "advcl":
            continue
        # With a third clause, the parser often takes the wrong one for the main clause.
        subjects = [index for index in range(verb + 1, last) if tokens[index].role in SUBJECT_ROLES]
        if len(subjects) != 1:
            continue
        subject, before = tokens[subjects[0]], tokens[subjects[0] - 1]
        if subject.tag not in ("PRP", "EX") or subject.head != tokens[verb].head:
            continue
        clause = {plain(token.text) for token in tokens[first : subjects[0] - 1]}
        if "," in clause or {*clause, plain(before.text)} & rule_words("reporting_verbs"):
            continue
        if before.text == ",":
            yield _comma("clause_comma", Span(before.start, before.end))
        elif _can_end_clause(before.text, before.tag):
            yield _comma("clause_comma", Span(before.end, before.end))


def light_commas(document: Document) -> Iterator[Choice]:
    """Before a "but" between two predicates, and before a closing "too" or "though"."""
    for match in _BEFORE_BUT.finditer(document.text):
        but = document.token_from(match.end("comma"))
        if not but or but.role != "cc" or not document.tokens[but.head].tag.startswith("VB"):
            continue
        # Between two full clauses, `clauses.conjunctions` has the place.
        is_long = len(document.words_before(match.start())) >= _SHORTEST_ASIDE
        if is_long and not is_seam(document, match.start(), match.end()):
            yield _comma("but_comma", Span(*match.span("comma")))
    for match in _BEFORE_CLOSER.finditer(document.text):
        # "I want too" is a slip for "to", and "even though" may trail off.
        if document.word_before(match.start()) not in rule_words("before_to") | {"even", "as"}:
            yield _comma("closing_comma", Span(*match.span("comma")))


def serial_commas(document: Document) -> Iterator[Choice]:
    for match in _LIST.finditer(document.text):
        index = document.index_from(match.end("item")) - 1
        if index < 0 or match["item"] != match["item"].lower():
            continue
        item = document.tokens[index]
        is_clause_next = document.tag_from(match.end() - 1) == "PRP"
        # The item before the comma must be in the list too: not "after dinner, mom and dad left".
        is_listed = document.tokens[item.head].end == match.start("item") - len(", ")
        is_pair = document.word_after(match.end() - 1) in rule_words("fixed_pairs")
        if not is_listed or is_pair:
            continue
        if item.role == "conj" and item.tag.startswith(("NN", "JJ")) and not is_clause_next:
            yield _comma("serial_comma", Span(*match.span("comma")))


def closing_asides(document: Document) -> Iterator[Choice]:
    """An aside that ends its sentence, and starts with a word that a comma could precede."""
    for match in _CLOSING_ASIDE.finditer(document.text):
        words = match["aside"].split()
        if len(words) >= _SHORTEST_ASIDE and words[0] in rule_words("aside_openers"):
            forms = {"comma": f", {match['aside']}", "dash": f" – {match['aside']}"}
            yield Choice("brackets", Span(*match.span()), "brackets", forms)


def _comma(habit: str, span: Span) -> Choice:
    return choice_among(habit, span, "comma" if span.end > span.start else "none", _FORMS)


def _can_end_clause(word: str, tag: str) -> bool:
    is_linking = word.lower() in rule_words("before_subject") | rule_words("question_verbs")
    return word.isalpha() and not is_linking and tag != "CC"
