"""The words and habits in a text that point to its writer.

They are ranked by the samples that the search uses. A writer who edits them away is searching
too, and must not be steered by the samples that give the verdict.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import regex

from ownhand.models.parser import Parser, read_document
from ownhand.privacy.leaks.stand_ins import PLACEHOLDER
from ownhand.privacy.marks import Unmarked
from ownhand.privacy.risk import Pointer
from ownhand.progress import Checkpoint, part, unwatched
from ownhand.style.features import token_grams
from ownhand.style.habits.choice import Choice, habits
from ownhand.style.habits.finder import find_choices
from ownhand.style.habits.rates import HabitRates
from ownhand.style.panel import Panel
from ownhand.style.style import AuthorEmbedding, Style
from ownhand.text import lexicon
from ownhand.text.edits import Span

_MOST_OF_A_KIND = 8
_FEWEST_USES = 2
_NOTABLE = 2.0  # Times the cohort's rate, or the cohort's weight of a word.
_COMMON_WORD_AUTHORS = 1500
_RUN = regex.compile(rf"{lexicon.WORD.pattern}(?:[ ]{lexicon.WORD.pattern})*+")


def find_pointers(
    text: str, me: Style, panel: Panel, parser: Parser | None, checkpoint: Checkpoint = unwatched
) -> list[Pointer]:
    """Habits, then words, each with the most telling first."""
    unmarked, embedding = Unmarked(text), me.embeddings["search"]
    document = read_document(unmarked.text, parser, checkpoint=part(checkpoint, 0.0, 0.5))
    choices = find_choices(document, checkpoint=part(checkpoint, 0.5, 0.5))
    found = list(_habits(choices, HabitRates(embedding.habits, panel.usual_habits)))
    dotted = PLACEHOLDER.sub(lambda match: "." * len(match[0]), unmarked.text)
    phrases = list(_phrases(dotted))
    taken = {span for _, spans in found for span in spans}
    checkpoint(0.9)
    words = _words(phrases, me.samples, embedding, panel)
    found += [(reason, spans) for reason, spans in words if not taken.issuperset(spans)]
    checkpoint(1.0)
    return [Pointer(tuple(map(unmarked.span, spans)), reason) for reason, spans in found]


def _habits(choices: Iterable[Choice], rates: HabitRates) -> Iterator[tuple[str, list[Span]]]:
    places = defaultdict[tuple[str, str], list[Span]](list)
    for choice in choices:
        places[choice.habit, choice.variant].append(choice.span)
    ratios = {key: rates.rate(*key) / rates.usual(*key) for key in places}
    telling = [k for k in places if ratios[k] >= _NOTABLE and rates.count(*k) >= _FEWEST_USES]
    for habit, variant in sorted(telling, key=lambda key: -ratios[key])[:_MOST_OF_A_KIND]:
        doing = habits()[habit].variants[variant]
        yield f"You {doing} more often than most people.", places[habit, variant]


def _words(
    phrases: Iterable[tuple[str, Span]],
    samples: tuple[str, ...],
    embedding: AuthorEmbedding,
    panel: Panel,
) -> Iterator[tuple[str, list[Span]]]:
    scorer, uses = panel.scorers["phrases"], _uses(samples)
    own, centres = embedding.vectors["phrases"], scorer.cohort.centres
    usual = centres @ (own @ centres)
    places = defaultdict[str, list[Span]](list)
    for phrase, span in phrases:
        # Hashes collide, so the samples themselves must bear it out.
        if uses[phrase] >= _FEWEST_USES and not _is_everyones(phrase):
            places[phrase].append(span)
    weights = {}
    for phrase in places:
        parts = phrase.split()
        # The first n-gram holds the mark for the start of a text.
        (column,) = scorer.vocabulary.columns(token_grams(parts, (len(parts),))[1:2])
        if own[column] > _NOTABLE * max(usual[column], 0):
            weights[phrase] = own[column] - usual[column]
    said = set[str]()
    for phrase in sorted(weights, key=lambda phrase: -weights[phrase])[:_MOST_OF_A_KIND]:
        if said.isdisjoint(phrase.split()):
            said.update(phrase.split())
            yield f"“{phrase}” is in {uses[phrase]} of your samples.", places[phrase]


def _is_everyones(phrase: str) -> bool:
    words = lexicon.plain(phrase).split()
    is_common = all(lexicon.entry(word).authors >= _COMMON_WORD_AUTHORS for word in words)
    return is_common and (len(words) == 1 or lexicon.is_common_pair(*words))


def _phrases(text: str) -> Iterator[tuple[str, Span]]:
    """Words, and pairs of words."""
    for run in _RUN.finditer(text):
        spans = [Span(*word.span()) for word in lexicon.WORD.finditer(text, *run.span())]
        for span in (*spans, *(Span(a.start, b.end) for a, b in pairwise(spans))):
            yield span.of(text), span


@lru_cache(maxsize=1)
def _uses(samples: tuple[str, ...]) -> Counter[str]:
    """In how many samples each phrase is."""
    return Counter(p for sample in samples for p in {phrase for phrase, _ in _phrases(sample)})
