"""What in a text points to its writer: habits and words of style, and apart from them, subjects.

They come from the samples that the search uses. A writer who edits them away is searching too,
and must not be steered by the samples that give the verdict.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from scipy.special import gammainc

from ownhand.models.parser import Parser, read_document
from ownhand.privacy.finding import PLACEHOLDER
from ownhand.privacy.marks import Unmarked
from ownhand.privacy.risk import Pointer
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.style.habits.choice import Choice, habits
from ownhand.style.habits.finder import find_choices
from ownhand.style.habits.rates import HabitRates
from ownhand.style.panel import Panel
from ownhand.style.style import Style
from ownhand.text import lexicon
from ownhand.text.edits import Span
from ownhand.text.sentences import count_words
from ownhand_resources import words

_MOST_OF_A_KIND = 8
_FEWEST_USES = 2
_NOTABLE = 2.0
"""Times the cohort's rate of a habit."""
_BY_CHANCE = 0.001
"""An ordinary writer would use a marked word in as many samples less often than this."""
_COMMON = 0.25
"""A word that this share of the lexicon's authors use points to nobody."""
_UNCOMMON_SUBJECT = 0.03
_WORDS_OF_AN_AUTHOR = 1000
"""Roughly how much each of the lexicon's authors wrote."""
_FEWEST_AUTHORS = 2.5
"""The lexicon does not count under five."""


def find_pointers(
    text: str, me: Style, panel: Panel, parser: Parser | None, checkpoint: Checkpoint = unwatched
) -> list[Pointer]:
    """Habits, then words of style, each with the most telling first."""
    unmarked, stage = Unmarked(text), stages(checkpoint, parsing=1, habits=1)
    document = read_document(unmarked.text, parser, checkpoint=stage["parsing"])
    choices = find_choices(document, checkpoint=stage["habits"])
    rates = HabitRates(me.embeddings["search"].habits, panel.usual_habits)
    found = [
        Pointer(tuple(map(unmarked.span, spans)), reason)
        for reason, spans in _habits(choices, rates)
    ]
    taken = {span for pointer in found for span in pointer.spans}
    own = (pointer for word, pointer in _overused(unmarked, me) if _is_style(word))
    return [*found, *[p for p in own if not taken.issuperset(p.spans)][:_MOST_OF_A_KIND]]


def find_subjects(text: str, me: Style) -> list[Pointer]:
    """The uncommon words of content that the writer's samples keep coming back to."""
    return [
        pointer
        for word, pointer in _overused(Unmarked(text), me)
        if not _is_style(word) and _share_of_authors(word) < _UNCOMMON_SUBJECT
    ][:_MOST_OF_A_KIND]


def _habits(choices: Iterable[Choice], rates: HabitRates) -> Iterator[tuple[str, list[Span]]]:
    places = defaultdict[tuple[str, str], list[Span]](list)
    for choice in choices:
        places[choice.habit, choice.variant].append(choice.span)
    ratios = {key: rates.rate(*key) / rates.usual(*key) for key in places}
    telling = [k for k in places if ratios[k] >= _NOTABLE and rates.count(*k) >= _FEWEST_USES]
    for habit, variant in sorted(telling, key=lambda key: -ratios[key])[:_MOST_OF_A_KIND]:
        doing = habits()[habit].variants[variant]
        yield f"You {doing} more often than most people.", places[habit, variant]


def _overused(unmarked: Unmarked, me: Style) -> Iterator[tuple[str, Pointer]]:
    """The words that are in more samples than chance explains, the least likely first."""
    uses, length = _uses(me.search_samples)
    dotted = PLACEHOLDER.sub(lambda match: "." * len(match[0]), unmarked.text)
    places = defaultdict[str, list[Span]](list)
    for match in lexicon.WORD.finditer(dotted):
        places[lexicon.plain(match[0])].append(unmarked.span(Span(*match.span())))
    chances = {}
    for word in places:
        if uses[word] >= _FEWEST_USES and (share := _share_of_authors(word)) < _COMMON:
            # Uses are taken as a Poisson process, whose rate gives that share at least one.
            expected = -math.log1p(-share) * length / _WORDS_OF_AN_AUTHOR
            chances[word] = float(gammainc(uses[word], expected))
    for word in sorted(chances, key=chances.__getitem__):
        if chances[word] < _BY_CHANCE:
            yield (
                word,
                Pointer(tuple(places[word]), f"“{word}” is in {uses[word]} of your samples."),
            )


def _share_of_authors(word: str) -> float:
    return max(lexicon.entry(word).authors, _FEWEST_AUTHORS) / lexicon.entry("the").authors


def _is_style(word: str) -> bool:
    is_adverb = word.endswith("ly") and lexicon.entry(word.removesuffix("ly")).is_ordinary
    return is_adverb or word in words("style", "function") | words("style", "informal")


@lru_cache(maxsize=4)
def _uses(samples: tuple[str, ...]) -> tuple[Counter[str], int]:
    """In how many samples each word is, and the number of their words."""
    each = (set(lexicon.WORD.findall(lexicon.plain(sample))) for sample in samples)
    return Counter(word for own in each for word in own), sum(map(count_words, samples))
