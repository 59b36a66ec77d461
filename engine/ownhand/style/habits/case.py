"""Capitals: on "I", at the start of a sentence, and for stress."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.text.document import END, START, WORD, Document, as_inner, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand_resources import words

_PRONOUN = regex.compile(rf"{START}[iI](?=['’]?(?:m|ve){END}|['’](?:ll|d){END}|\s+\p{{L}})")
# "World War I was", "Title I funds", "where i is the index".
_NUMERAL = regex.compile(r"(?<=\w,? \p{Lu}\p{L}+ |(?i:part|type|phase|title|class|stage) )I |i is ")
_CAPITALS = regex.compile(rf"{START}\p{{Lu}}{{2,}}(?:['’]\p{{Lu}}+)?{END}")
_SHORTEST_STRESSED = ("so", "no", "do", "is")


def pronouns(document: Document) -> Iterator[Choice]:
    for match in _PRONOUN.finditer(document.text):
        if not _NUMERAL.match(document.text, match.start()):
            variant = "capital" if match[0] == "I" else "lower"
            forms = {"capital": "I", "lower": "i"}
            yield choice_among("pronoun_case", Span(*match.span()), variant, forms)


def sentence_starts(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = WORD.match(document.text, sentence.start)
        if not match or _PRONOUN.match(document.text, sentence.start):
            continue
        word, letter = match[0], Span(sentence.start, sentence.start + 1)
        is_symbol = len(word) == 1 and not (word in "aA" and document.word_after(match.end()))
        if is_symbol or not regex.match(END, document.text, pos=match.end()):
            continue
        if word.islower():
            yield Choice("sentence_case", letter, "lower", {"capital": word[0].title()})
        elif as_inner(word) and not _continues_as_name(document, match.end()):
            yield Choice("sentence_case", letter, "capital", {"lower": word[0].lower()})


def shouting(document: Document) -> Iterator[Choice]:
    everyday = words("style", "function") | words("style", "general")
    for match in _CAPITALS.finditer(document.text):
        stem, span = plain(match[0]).partition("'")[0], Span(*match.span())
        is_acronym = stem in rule_words("acronyms") or (
            len(stem) == 2 and stem not in _SHORTEST_STRESSED
        )
        # Lowering one word of a shouted phrase or a heading would look like a slip.
        around = (
            document.text[max(0, span.start - 3) : span.start],
            document.text[span.end : span.end + 3],
        )
        stands_alone = not any(regex.search(r"\p{Lu}{2}", side) for side in around)
        if stem in everyday and stands_alone and not is_acronym:
            calm = match[0].lower()
            calm = document.as_opening(calm) if document.opens_sentence(span.start) else calm
            yield Choice("shouting", span, "capitals", {"plain": calm})


def _continues_as_name(document: Document, position: int) -> bool:
    """As in "General Motors". "The" and its like are no part of a name."""
    is_function_word = document.word_before(position) in words("style", "function")
    is_capital_next = regex.match(r" (?!I\b)\p{Lu}", document.text, pos=position)
    return bool(is_capital_next) and not is_function_word
