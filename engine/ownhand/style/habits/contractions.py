"""Contractions, written out or shortened only where grammar allows both."""

from collections.abc import Iterator, Mapping
from functools import cache

import regex

from ownhand.style.habits.choice import Choice
from ownhand.text.document import END, START, WORD, Document, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.tokens import SUBJECT_ROLES
from ownhand_resources import table

_AFTER_IS = ("JJ", "DT", "NN", "VBG", "IN", "PRP", "CD", "WRB", "WP", "TO")


def negative_contractions(document: Document) -> Iterator[Choice]:
    for span, short, long, is_short in _find(document, "negative_contractions"):
        if is_short and not _is_inverted(document, span):
            yield Choice(
                "negative_contraction", span, "short", {"long": document.dress(long, span)}
            )
        elif not is_short and document.word_after(span.end) not in ("only", "to"):
            yield Choice(
                "negative_contraction", span, "long", {"short": document.dress(short, span)}
            )


def verb_contractions(document: Document) -> Iterator[Choice]:
    for span, short, long, is_short in _find(document, "verb_contractions"):
        if is_short and (full := _written_out(document, span, long)):
            yield Choice("verb_contraction", span, "short", {"long": document.dress(full, span)})
        elif not is_short and _can_shorten(document, span, long):
            yield Choice("verb_contraction", span, "long", {"short": document.dress(short, span)})


def missing_apostrophes(document: Document) -> Iterator[Choice]:
    bare = _bare_forms()
    for match in WORD.finditer(document.text):
        word, span = plain(match[0]), Span(*match.span())
        if not _is_plainly_cased(match[0]):
            continue
        if "'" in word and bare.get(word.replace("'", "")) == word:
            without = regex.sub("['’]", "", match[0])
            yield Choice("missing_apostrophe", span, "typed", {"left_out": without})
        elif word == "its" and document.word_after(span.end) in rule_words("after_bare_its"):
            yield Choice(
                "missing_apostrophe", span, "left_out", {"typed": document.dress("it's", span)}
            )
        elif word in bare and not _is_noun(document, span):
            typed = match[0][0] + document.dress(bare[word], span)[1:]
            yield Choice("missing_apostrophe", span, "left_out", {"typed": typed})
            # A contraction all the same, and counted as one.
            kind = "negative" if bare[word].endswith("n't") else "verb"
            yield Choice(f"{kind}_contraction", span, "short", {})


def _find(document: Document, name: str) -> Iterator[tuple[Span, str, str, bool]]:
    """Each use of a form in the table: its span, both forms, and whether it is the short one."""
    pattern, pairs = _compiled(name)
    for match in pattern.finditer(document.text):
        if _is_plainly_cased(match[0]) and plain(match[0]) in pairs:
            short, long = pairs[plain(match[0])]
            yield Span(*match.span()), short, long, plain(match[0]) == short


@cache
def _compiled(name: str) -> tuple[regex.Pattern[str], Mapping[str, tuple[str, str]]]:
    pairs = {form: pair for pair in table("rules")[name].items() for form in pair}
    forms = "|".join(form.replace("'", "['’]") for form in pairs)
    return regex.compile(f"{START}(?:{forms}){END}", regex.IGNORECASE), pairs


@cache
def _bare_forms() -> Mapping[str, str]:
    rules = table("rules")
    shorts = [*rules["negative_contractions"], *rules["verb_contractions"]]
    ambiguous = rules["bare"]["ambiguous"].split()
    return {short.replace("'", ""): short for short in shorts if short not in ambiguous}


def _is_plainly_cased(phrase: str) -> bool:
    return phrase[1:] == phrase[1:].lower()


def _is_noun(document: Document, span: Span) -> bool:
    """As in "his wont", or a name such as "Im"."""
    is_name = span.of(document.text)[0].isupper() and not document.word_after(span.end)
    return is_name or document.word_before(span.start) in rule_words("possessives")


def _is_inverted(document: Document, span: Span) -> bool:
    """Whether the subject comes after the verb, as in "doesn't it?"."""
    before, after = document.word_before(span.start), document.word_after(span.end)
    if before in rule_words("subjects"):
        return False
    if after in rule_words("subjects") or before in rule_words("question_words"):
        return True
    if "?" in document.sentence_at(span.start).of(document.text):
        return True
    has_subject = bool(before) and before not in rule_words("conjunctions")
    is_command = plain(span.of(document.text)) == "don't"
    return after in ("you", "ya", "u") or not (has_subject or is_command)


def _written_out(document: Document, span: Span, long: str) -> str | None:
    """Tell "is" from "has", and "would" from "had"; None where the next words do not settle it."""
    subject, verb = long.split()
    if verb not in ("is", "would"):
        return long
    position = span.end
    while (word := document.word_after(position)) in rule_words("adverbs"):
        position = _end_of_next_word(document, position)
    tag = document.tag_from(position) if word else ""
    if verb == "is":
        if word in ("been", "got"):
            return f"{subject} has"
        is_sure = tag.startswith(_AFTER_IS) and not word.endswith(("ed", "en", "ne", "had"))
        return long if is_sure or word in rule_words("after_is") else None
    if word in ("been", "better"):
        return f"{subject} had" if word == "been" else None
    is_sure = tag == "VB" and word not in rule_words("same_as_participle") and word[-2:] != "ed"
    return long if is_sure or word in rule_words("after_would") else None


def _end_of_next_word(document: Document, position: int) -> int:
    match = WORD.search(document.text, position)
    return match.end() if match else len(document.text)


def _can_shorten(document: Document, span: Span, long: str) -> bool:
    subject, verb = long.split()
    after = document.word_after(span.end)
    before = document.words_before(span.start)[-4:]
    # A verb whose complement has moved or is left out keeps its stress: "who I am today".
    is_stranded = not after or after in rule_words("after_stranded")
    has_moved = any(
        word in rule_words("question_words") or word in ("as", "than", "here", "there")
        for word in before
    )
    if is_stranded or has_moved or (subject == "i" and before[-1:] in (["and"], ["or"])):
        return False
    index = document.index_from(span.start)
    if index + 1 >= len(document.tokens):
        return subject in rule_words("subjects") and verb != "have"
    first, second = document.tokens[index], document.tokens[index + 1]
    if verb in ("have", "will", "would") and second.role != "aux":
        return False
    is_subject = first.role in SUBJECT_ROLES and first.head in (
        index + 1,
        second.head,
    )
    return after != "to" and (is_subject or first.tag == "MD")
