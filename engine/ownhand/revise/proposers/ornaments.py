"""What could be added to a text: a face, an opening filler or an exclamation mark.

These change the tone if they land in the wrong place, so a grim text gets none. No rule adds a
laugh, since none can tell whether a sentence is meant lightly.
"""

from collections.abc import Iterator

import regex

from ownhand.revise.usage import Usage
from ownhand.style.habits.choice import Choice
from ownhand.text.document import WORD, Document, as_inner, rule_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import plain
from ownhand.text.sentences import count_words, ends_in_abbreviation
from ownhand_resources import table

_PLAIN_END = regex.compile(r"(?r)(?<=\p{L})\.?")
_SHORTEST = 5


def ornaments(document: Document, usage: Usage) -> list[Choice]:
    """Of several faces or openers, the one that the writer uses most."""
    if document.is_grim:
        return []
    found = (
        choice
        for sentence in document.sentences
        if document.is_prose(sentence.start) and "?" not in sentence.of(document.text)
        for rule in (_endings, _openings)
        for choice in rule(document, sentence, usage)
    )
    return [choice for choice in found if not document.is_protected(choice.span)]


def _endings(document: Document, sentence: Span, usage: Usage) -> Iterator[Choice]:
    end = _PLAIN_END.match(document.text, sentence.start, sentence.end)
    if not end or ends_in_abbreviation(document.text, end.start()):
        return
    body, span = plain(sentence.of(document.text)), Span(*end.span())
    is_negative = document.is_negated(sentence.end) and not body.startswith("no problem")
    is_glad = (
        body.startswith(tuple(table("rules")["cheers"])) and not is_negative and " but " not in body
    )
    if is_glad:
        yield Choice("exclamation", span, "stop", {"single": "!"})
    if sentence != document.sentences[-1] or document.is_protected(Span(span.start - 1, span.end)):
        return
    if is_glad and (face := _favourite("added_faces", usage)):
        yield Choice("smiley", span, "none", {"present": f" {face}"})


def _openings(document: Document, sentence: Span, usage: Usage) -> Iterator[Choice]:
    first = WORD.match(document.text, sentence.start)
    if not first or count_words(sentence.of(document.text)) < _SHORTEST:
        return
    is_statement = plain(first[0]).partition("'")[0] in rule_words("clause_starts")
    inner, opener = as_inner(first[0]), _favourite("added_openers", usage)
    if is_statement and inner and opener and opener not in plain(document.text):
        opening = document.as_opening(opener) if first[0][0].isupper() else opener
        yield Choice("opener", Span(*first.span()), "none", {"present": f"{opening}, {inner}"})


def _favourite(key: str, usage: Usage) -> str | None:
    counts = {form: usage.count(form) for form in table("rules")[key]}
    most = max(counts, key=counts.__getitem__)
    return str(most) if counts[most] else None
