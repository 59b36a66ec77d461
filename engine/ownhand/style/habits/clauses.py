"""How clauses are joined, and the optional "that". All of these need the parser."""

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
    rf"(?<=[\p{{L}}\d])(?P<mark>[,.]?) (?P<link>(?i:and|but|so|however,)) (?P<word>{WORD.pattern})"
)
_CONTRAST = regex.compile(r"(?:(?P<but>[Bb]ut)|(?P<however>[Hh]owever,)|(?P<said>[Tt]hat said,)) ")
# "That said" is never offered: it fits an argument, and not a story.
_CONTRASTS = {"but": "but ", "however": "however, "}
_CLAUSE_OPENERS = ("PRP", "PRP$", "DT", "EX", "IN", "NN", "NNS")
_OPENING_PHRASE = regex.compile(
    r"(?i:(?:aside|apart) from|other than|instead of|regardless|no matter|had |in ?case"
    r"|(?:every|each|any|next|last) ?time"
    r"|the (?:more|moment|minute|second|day|(?:first|last) time))"
)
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
        # "So" with no comma often means "so that".
        if link == "so" and variant == "none" and not _states_result(document, match):
            continue
        forms = {"comma": f", {link} {word}"}
        if link != "so":
            forms["none"] = f" {link} {word}"
        is_free = can_split(document, match.start())
        # "You touch it and you are fired" is a condition.
        if link == "and" and not is_split and document.words_before(match.start())[:1] == ["you"]:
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


def opening_contrasts(document: Document) -> Iterator[Choice]:
    for sentence in document.sentences:
        match = _CONTRAST.match(document.text, sentence.start, sentence.end)
        following = document.token_from(match.end()) if match else None
        if (
            match
            and following
            and "?" not in sentence.of(document.text)
            and following.tag in _CLAUSE_OPENERS
            and following.text not in ("for", "of")
        ):
            span = Span(*match.span())
            forms = {name: document.dress(form, span) for name, form in _CONTRASTS.items()}
            variant = next(name for name in ("but", "however", "said") if match[name])
            yield choice_among("opening_contrast", span, variant, forms)


def optional_that(document: Document) -> Iterator[Choice]:
    tokens = document.tokens
    for index, verb in enumerate(tokens[:-3]):
        if plain(verb.text) not in rule_words("reporting_verbs"):
            continue
        is_present = tokens[index + 1].text == "that" and tokens[index + 1].role == "mark"
        subject = first = tokens[index + 1 + is_present]
        if first.tag in ("DT", "PRP$") and first.role in ("det", "poss") and first.text != "that":
            subject = tokens[first.head]
        clause = tokens[subject.head]
        gap = Span(verb.end, first.start)
        is_speech = plain(verb.text) in ("say", "says", "said")
        # "She said I was late" may be her own words, with "I" meaning her.
        if is_speech and plain(first.text) in ("i", "we", "you", "my", "our", "your"):
            continue
        # "Sure it works" and "you know it's hard" report nothing.
        is_remark = (plain(verb.text) == "sure" and document.opens_sentence(verb.start)) or (
            (document.word_before(verb.start), verb.text) == ("you", "know")
        )
        if (
            not is_remark
            and subject.role in SUBJECT_ROLES
            and (subject.tag in ("PRP", "EX") or subject is not first or subject.text == "this")
            and (clause.role, clause.head) == ("ccomp", index)
            and _is_finite(document, subject.head)
            and gap.of(document.text) == (" that " if is_present else " ")
            and verb.role in ("ROOT", "conj", "acomp", "advcl")
            and not rule_words("question_words") & set(document.words_before(verb.start))
        ):
            variant = "present" if is_present else "none"
            yield choice_among("optional_that", gap, variant, {"present": " that ", "none": " "})


def _is_finite(document: Document, verb: int) -> bool:
    """Not "I find it promising" or "you believed it to be wrong"."""
    helpers = [token for token in document.children(verb) if token.role in ("aux", "auxpass")]
    return [*helpers, document.tokens[verb]][0].tag in ("VBD", "VBP", "VBZ", "MD")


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


def _states_result(document: Document, match: regex.Match[str]) -> bool:
    """A purpose is not stated in the past or the progressive, and a state has none."""
    ahead = document.text[match.end() - 4 : match.end() + 24].lower()
    modal = r"\b(?:can|could|would|will|won|don|didn|do|have|get|know)|['’](?:ll|d)"
    if regex.search(modal, ahead) or document.word_before(match.start()) in ("do", "did", "done"):
        return False
    subject = document.tokens[document.index_from(match.start("word"))]
    verb = document.tokens[subject.head]
    is_own = plain(subject.text) in ("i", "we")
    if is_own and (verb.tag in ("VBD", "VBG") or plain(verb.text) in rule_words("stance_verbs")):
        return True
    left = document.token_range(Span(document.sentence_at(match.start()).start, match.start()))
    return any(document.tokens[index].role in ("acomp", "attr") for index in left)
