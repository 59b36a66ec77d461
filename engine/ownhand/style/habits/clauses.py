"""How clauses are joined, and the optional "that". All of these need the parser."""

from collections.abc import Iterator

import regex

from ownhand.style.habits.choice import Choice, choice_among
from ownhand.style.habits.document import WORD, Document, as_inner, plain, rule_words
from ownhand.text.edits import Span
from ownhand.text.sentences import count_words, ends_in_abbreviation
from ownhand.text.tokens import SUBJECT_ROLES

_CONJUNCTION = regex.compile(
    rf"(?<=[\p{{L}}\d])(?P<mark>[,.]?) (?P<link>(?i:and|but|so|however,)) (?P<word>{WORD.pattern})"
)
_BARE_JOIN = regex.compile(
    rf"(?<=\p{{L}})(?P<mark>[,;.] | [-–—] |—| ?-- ?)(?P<word>{WORD.pattern})"
)
_SHORTEST_CLAUSE = 4
_LONGEST_JOINED = 40


def conjunctions(document: Document) -> Iterator[Choice]:
    for match in _CONJUNCTION.finditer(document.text):
        link, word = match["link"].lower(), match["word"]
        is_split = match["mark"] == "."
        if is_split != document.opens_sentence(match.start("link")):
            continue
        if not _is_seam(document, match.start(), match.start("word")):
            continue
        variant = {"": "none", ",": "comma", ".": "stop"}[match["mark"]]
        if link == "however,":
            if not is_split:
                continue
            link, variant = "but", "however"
        # "So" with no comma often means "so that".
        if link == "so" and variant == "none" and _states_purpose(document, match.end()):
            continue
        forms = {"comma": f", {link} {word}"}
        if link != "so":
            forms["none"] = f" {link} {word}"
        is_free = _can_split(document, match.start())
        if is_split and not _can_join(document, match.start(), match.end()):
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
        if not _is_seam(document, match.start(), match.start("word")):
            continue
        variant = {",": "comma", ";": "semicolon", ".": "stop"}.get(mark, "dash")
        forms = {}
        if variant == "stop":
            inner = as_inner(word)
            if inner and _can_join(document, match.start(), match.end()):
                forms = {"semicolon": f"; {inner}", "comma": f", {inner}"}
        elif _can_split(document, match.start()) and _is_only_join(document, match, variant):
            forms = {"stop": f". {document.as_opening(word)}", "semicolon": f"; {word}"}
        else:
            continue
        yield choice_among("join_clauses", Span(*match.span()), variant, forms)


def optional_that(document: Document) -> Iterator[Choice]:
    tokens = document.tokens
    for index, verb in enumerate(tokens[:-3]):
        if plain(verb.text) not in rule_words("reporting_verbs"):
            continue
        is_present = tokens[index + 1].text == "that" and tokens[index + 1].role == "mark"
        subject = tokens[index + 1 + is_present]
        clause = tokens[subject.head]
        gap = Span(verb.end, subject.start)
        is_speech = plain(verb.text) in ("say", "says", "said")
        # "She said I was late" may be her own words, with "I" meaning her.
        if is_speech and plain(subject.text) in ("i", "we", "you"):
            continue
        if (
            subject.role in SUBJECT_ROLES
            and subject.tag in ("PRP", "EX")
            and (clause.role, clause.head) == ("ccomp", index)
            and gap.of(document.text) == (" that " if is_present else " ")
            and verb.role in ("ROOT", "conj", "acomp")
            and not rule_words("question_words") & set(document.words_before(verb.start))
        ):
            variant = "present" if is_present else "none"
            yield choice_among("optional_that", gap, variant, {"present": " that ", "none": " "})


def _is_seam(document: Document, end: int, start: int) -> bool:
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


def _can_split(document: Document, position: int) -> bool:
    """Not where the second clause may be under an "if", a "she said", a modal or a question."""
    sentence = document.sentence_at(position)
    before = {word.partition("'")[0] for word in document.words_before(position)}
    scope = rule_words("subordinators") | rule_words("reporting_verbs") | rule_words("scope_words")
    left = document.text[sentence.start : position]
    is_bracketed = left.count("(") != left.count(")") or regex.search(r"[*_\[:]", left)
    is_question = "?" in sentence.of(document.text)
    is_blocked = is_bracketed or is_question or ends_in_abbreviation(document.text, position)
    return not (before & scope or is_blocked)


def _can_join(document: Document, end: int, start: int) -> bool:
    """Joining has the same risks as splitting, and must not make a sentence too long to read."""
    joined = Span(document.sentence_at(end - 1).start, document.sentence_at(start).end)
    body = joined.of(document.text)
    is_plain = count_words(body) <= _LONGEST_JOINED and not regex.search(r"[?;]", body)
    return is_plain and _can_split(document, end)


def _is_only_join(document: Document, match: regex.Match[str], variant: str) -> bool:
    """A pair of commas or dashes sets off an aside, and a run of them makes a list."""
    sentence = document.sentence_at(match.start())
    # "To make things worse, ..." opens with a phrase that the parser may take for a clause.
    is_phrase = document.tag_from(sentence.start) in ("TO", "IN", "VBG", "VBN")
    is_only = sentence.of(document.text).count(match["mark"].strip()) == 1
    return variant == "semicolon" or (is_only and not is_phrase)


def _states_purpose(document: Document, position: int) -> bool:
    ahead = document.text[position - 4 : position + 24].lower()
    return bool(
        regex.search(r"\b(?:can|could|would|will|won|don|do|have|get|know)|['’](?:ll|d)", ahead)
    )
