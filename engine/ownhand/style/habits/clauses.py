"""How clauses are joined. All of these need the parser."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.seams import can_join, can_split, is_seam
from ownhand.text.document import WORD, Document, as_inner, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.sentences import count_words
from ownhand.text.tokens import SUBJECT_ROLES

_CONJUNCTION = regex.compile(
    rf"(?<=[\p{{L}}\d])(?P<mark>[,.]?) (?P<link>(?i:and|but|however,)) (?P<word>{WORD.pattern})"
)
_OPENING_PHRASE = regex.compile(
    r"(?i:(?:aside|apart) from|other than|instead of|regardless|no matter|had |in ?case"
    r"|(?:every|each|any|next|last) ?time"
    r"|the (?:more|moment|minute|second|day|(?:first|last) time))"
)
# In "then Sam, Jo, and I went home", all three went.
_COMPANY = regex.compile(r"(?r)(?:,|\band|\bthen) (?:(?:my|the) )?\p{L}+")
_STATEMENT_WORDS = range(4, 23)
_BARE_JOIN = regex.compile(
    rf"(?<=\p{{L}})(?P<mark>[,;.] | [-–—] |—| ?-- ?)(?P<word>{WORD.pattern})"
)


def conjunctions(document: Document) -> Iterator[Choice]:
    for match in _CONJUNCTION.finditer(document.text):
        link, word = match["link"].lower(), match["word"]
        is_split = match["mark"] == "."
        if is_split != document.opens_sentence(match.start("link")):
            continue
        if not is_seam(document, match.start(), match.start("word")):
            continue
        variant = {"": "none", ",": "comma", ".": "stop"}[match["mark"]]
        if link == "however,":
            if not is_split:
                continue
            link, variant = "but", "however"
        forms = {"comma": f", {link} {word}", "none": f" {link} {word}"}
        is_free = can_split(document, match.start())
        # "You touch it and you are fired" is a condition.
        if link == "and" and not is_split and document.words_before(match.start())[:1] == ["you"]:
            is_free = False
        if link == "and" and plain(word) == "i" and _COMPANY.match(document.text, 0, match.start()):
            is_free = False
        if is_split and not can_join(document, match.start(), match.end()):
            forms = {}
        elif link == "and" and not is_free:
            forms = {}  # Here the comma says how far an "if" or a "she said" reaches.
        if is_split or is_free:
            forms["stop"] = f". {document.as_opening(link)} {word}"
            if link == "but":
                forms["however"] = f". {document.as_opening('however')}, {word}"
            if link == "and":
                forms["dropped"] = f". {document.as_opening(word)}"
        yield choice_among(f"join_{link}", Span(*match.span()), variant, forms)


def bare_joins(document: Document) -> Iterator[Choice]:
    for match in _BARE_JOIN.finditer(document.text):
        mark, word = match["mark"].strip(), match["word"]
        if not is_seam(document, match.start(), match.start("word")):
            continue
        variant = {",": "comma", ";": "semicolon", ".": "stop"}.get(mark, "dash")
        forms = {}
        if variant == "stop":
            inner = as_inner(word)
            left, right = (document.sentence_at(at) for at in (match.start(), match.end()))
            if inner and can_join(document, match.start(), match.end()):
                forms = {"comma": f", {inner}"}
            is_chat = document.word_before(match.start()) in rule_words("sign_offs")
            if is_chat:
                forms = {}
            elif inner and (forms or (left != right and _are_statements(document, left, right))):
                forms |= _joined(document, left, inner)
        elif can_split(document, match.start()) and _is_only_join(document, match, variant):
            forms = {"stop": f". {document.as_opening(word)}", "semicolon": f"; {word}"}
            forms["dash"] = f" - {word}"
        else:
            continue
        yield choice_among("join_clauses", Span(*match.span()), variant, forms)


def sentence_breaks(document: Document) -> Iterator[Choice]:
    """A semicolon or a dash can stand between any two statements, and changes no word's reach."""
    for left, right in pairwise(document.sentences):
        match = _BARE_JOIN.match(document.text, left.end - 1)
        if not match or match["mark"] != ". " or not _are_statements(document, left, right):
            continue
        inner = as_inner(match["word"])
        # Where a comma could join them too, `bare_joins` has the place.
        if inner and not is_seam(document, match.start(), match.start("word")):
            yield Choice(
                "join_clauses", Span(*match.span()), "stop", _joined(document, left, inner)
            )


def _joined(document: Document, left: Span, inner: str) -> dict[str, str]:
    """Only at every other break: semicolons would chain, and two dashes make an aside."""
    is_odd = bisect_left(document.sentences, left) % 2
    return {} if is_odd else {"semicolon": f"; {inner}", "dash": f" - {inner}"}


def _are_statements(document: Document, left: Span, right: Span) -> bool:
    for sentence in (left, right):
        body = sentence.of(document.text)
        tokens = [document.tokens[index] for index in document.token_range(sentence)]
        is_plain = count_words(body) in _STATEMENT_WORDS and not regex.search(
            r"[?;:()*_\n]| - ", body
        )
        if not is_plain or not any(token.role in SUBJECT_ROLES for token in tokens):
            return False
    # A semicolon after "lol" or "tbh" reads oddly.
    if document.word_before(left.end - 1) in rule_words("sign_offs"):
        return False
    opening = plain(WORD.findall(right.of(document.text))[0]).partition("'")[0]
    return opening in rule_words("clause_starts") | {"that", "this"} and document.is_prose(
        left.start
    )


def _is_only_join(document: Document, match: regex.Match[str], variant: str) -> bool:
    """A pair of commas or dashes sets off an aside, and a run of them makes a list."""
    sentence = document.sentence_at(match.start())
    # "To make things worse, ..." opens with a phrase that the parser may take for a clause.
    is_phrase = document.tag_from(sentence.start) in ("TO", "IN", "VBG", "VBN") or bool(
        _OPENING_PHRASE.match(document.text, sentence.start)
    )
    is_only = sentence.of(document.text).count(match["mark"].strip()) == 1
    return variant == "semicolon" or (is_only and not is_phrase)
