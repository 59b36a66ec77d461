"""Capitals: on "I", at the start of a sentence, and for stress."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.conditions import is_technical
from ownhand.style.habits.contractions import is_bare_contraction
from ownhand.text.document import END, START, WORD, Document, as_inner, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import entry, plain
from ownhand_resources import table, words

_PRONOUN = regex.compile(rf"{START}[iI](?=['’]?(?:m|ve){END}|['’](?:ll|d){END}|\s+\p{{L}})")
# "World War I was", "Title I funds", "where i is the index".
_NUMERAL = regex.compile(r"(?<=\w,? \p{Lu}\p{L}+ |(?i:part|type|phase|title|class|stage) )I |i is ")
_CAPITALS = regex.compile(rf"{START}\p{{Lu}}{{2,}}(?:['’]\p{{Lu}}+)?{END}")
_LAST_WORD = regex.compile(r"(?r)(?<!\p{L})(?P<word>\p{L}+)(?P<mark>[.!]) +")
_LONGEST_ABBREVIATION = 6
_MANY_AUTHORS, _SELDOM = 100, 5


def pronouns(document: Document) -> Iterator[Choice]:
    for match in _PRONOUN.finditer(document.text):
        if _is_pronoun(document, match.start()):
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
        if word in table("spelling")["cased"]:
            name = {"capital": table("spelling")["cased"][word]}
            yield Choice("sentence_case", Span(*match.span()), "lower", name)
        elif word.islower():
            is_fixed = word in rule_words("commands") | rule_words("units")
            if not is_fixed and not follows_abbreviation(document, sentence.start):
                yield Choice("sentence_case", letter, "lower", {"capital": word[0].title()})
        elif as_inner(word) and not _continues_as_name(document, match.end()):
            yield Choice("sentence_case", letter, "capital", {"lower": word[0].lower()})


def shouting(document: Document) -> Iterator[Choice]:
    for match in _CAPITALS.finditer(document.text):
        span = Span(*match.span())
        # Lowering one word of a shouted phrase or a heading would look like a slip.
        around = (
            document.text[max(0, span.start - 3) : span.start],
            document.text[span.end : span.end + 3],
        )
        stands_alone = not any(regex.search(r"\p{Lu}{2}", side) for side in around)
        if stands_alone and _is_stressed(document, span):
            calm = match[0].lower()
            calm = document.as_opening(calm) if document.opens_sentence(span.start) else calm
            yield Choice("shouting", span, "capitals", {"plain": calm})


def _is_pronoun(document: Document, position: int) -> bool:
    word = WORD.match(document.text, position)
    if not word or _NUMERAL.match(document.text, position):
        return False
    if word[0].lower() in ("im", "ive"):
        return is_bare_contraction(document, Span(*word.span()))
    if word[0] != "i":
        return True
    before, after = document.word_before(position), document.word_after(word.end())
    # "Should i be" is the pronoun.
    is_letter = before in rule_words("before_letter") or (
        after in rule_words("after_letter") and before not in rule_words("auxiliaries")
    )
    is_index = after in ("in", "from", "and", "to") and is_technical(document, position)
    return not (is_letter or is_index)


def follows_abbreviation(document: Document, position: int) -> bool:
    """Whether the mark before a small letter may belong to a word, as in "excl." and "Yahoo!"."""
    last = _LAST_WORD.match(document.text, max(0, position - 30), position)
    stem = document.word_after(position).partition("'")[0]
    if not last or not document.text[position].islower() or stem in rule_words("after_opener"):
        return False
    if last["mark"] == "!":
        return last["word"].istitle() and not entry(last["word"]).is_ordinary
    known = entry(last["word"])
    is_word = known.has("DPGFT") or last["word"].lower() in words("style", "informal")
    is_short = len(last["word"]) <= _LONGEST_ABBREVIATION
    return last["word"].lower() in rule_words("shortened") or (is_short and not is_word)


def _is_stressed(document: Document, span: Span) -> bool:
    word = plain(span.of(document.text))
    if word in rule_words("also_acronyms"):
        before = document.word_before(span.start)
        is_noun = before in rule_words("determiners") or (
            before in rule_words("prepositions") | rule_words("conjunctions")
            and not document.word_after(span.end)
        )
        if is_noun or is_technical(document, span.start):
            return False
    # A long, common word that hardly anyone capitalizes is no acronym.
    known = entry(word)
    is_plain = len(word) > 4 and known.authors >= _MANY_AUTHORS and known.capitalized <= _SELDOM
    return is_plain or word.endswith("n't") or word.partition("'")[0] in rule_words("stressed")


def _continues_as_name(document: Document, position: int) -> bool:
    """As in "General Motors". "The" and its like are no part of a name."""
    is_function_word = document.word_before(position) in words("style", "function")
    is_capital_next = regex.match(r" (?!I\b)\p{Lu}", document.text, pos=position)
    return bool(is_capital_next) and not is_function_word
