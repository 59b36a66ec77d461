"""Runs the rules over a text."""

from collections.abc import Callable, Iterator, Sequence

from ownhand.progress import Checkpoint, unwatched
from ownhand.style.habits import (
    case,
    clauses,
    commas,
    contractions,
    endings,
    laughs,
    spacing,
    spelling,
    typography,
    wording,
)
from ownhand.style.habits.choice import Choice
from ownhand.text.document import Document

Rule = Callable[[Document], Iterator[Choice]]

APOSTROPHES: Sequence[Rule] = (contractions.missing_apostrophes,)
"""A convention that has to be settled before the others, which restyle the same words."""

CONVENTIONS: Sequence[Rule] = (
    typography.apostrophes,
    typography.quotation_marks,
    typography.ellipses,
    typography.dashes,
    spacing.between_sentences,
    spacing.between_words,
    spacing.between_paragraphs,
    spacing.around_marks,
    spacing.around_slashes,
    case.pronouns,
    case.sentence_starts,
    spelling.regional_spellings,
)
"""Habits that hold for a whole text. They need no parser."""

PHRASING: Sequence[Rule] = (
    case.shouting,
    spelling.stretched_words,
    endings.closing_stops,
    endings.emphatic_marks,
    endings.trailing_dots,
    contractions.negative_contractions,
    contractions.verb_contractions,
    wording.interchangeable_words,
    laughs.markers,
    commas.after_opening_word,
    commas.light_commas,
    clauses.conjunctions,
    clauses.bare_joins,
    clauses.sentence_breaks,
)
"""Habits that a writer decides place by place."""

_ALL = (*APOSTROPHES, *CONVENTIONS, *PHRASING)


def find_choices(
    document: Document, rules: Sequence[Rule] = _ALL, checkpoint: Checkpoint = unwatched
) -> list[Choice]:
    """The choices that lie outside protected regions."""
    found: list[Choice] = []
    for rule in rules if document.sentences else ():
        checkpoint(0.0)
        found += list(rule(document))
    return [choice for choice in found if not document.is_protected(choice.span)]
