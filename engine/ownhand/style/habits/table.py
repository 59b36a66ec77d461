"""A writer's own table: spellings, marks, openers and favourite words, each with its rate."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import regex

from ownhand.style.habits.contractions import bare_forms
from ownhand.style.habits.neighbours import EDGE, Use, neighbours, uses_in
from ownhand.style.habits.respelling import plain_words, restated, stands_for
from ownhand.style.register.examples import Example, example_at
from ownhand.style.word_rates import WordRates, deviations_above
from ownhand.text.document import rule_words
from ownhand.text.edits import Edit, Span, apply_edits
from ownhand.text.language import everyday_words
from ownhand.text.lexicon import DICTIONARY, GIVEN, PROPER, entry
from ownhand.text.protected import protected_regions
from ownhand.text.sentences import ends_in_abbreviation
from ownhand_resources import words

Kind = Literal["spelling", "join", "ending", "opener", "word", "habit"]
DROPPED_G, RATE = "-in", "<rate>"

_MOST_CHARACTERS = 120_000
_FEWEST_USES, _FEWEST_OF_A_WORD = 2, 3
_RAREST = 0.05
"""A form that is chosen less often than this is a slip."""
_TIMES_THE_USUAL, _RAREST_OPENER = 3.0, 0.02
_CHANCE_DEVIATIONS = 3.0
_MOST_WORDS, _MOST_OPENERS = 8, 4
_LONGEST_MARK = {"!": 3, ".": 4}


@dataclass(frozen=True)
class Entry:
    kind: Kind
    form: str = field(repr=False)
    plain: str = field(repr=False)
    """What most people write in its place, if there is one such thing."""
    uses: int
    rate: float
    """The share of the places where it could stand in which it does."""
    wording: str = field(repr=False)
    """What is said of it, with RATE for its rate."""
    example: Example
    is_on: bool = True

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.form.strip()}"

    def __str__(self) -> str:
        return self.wording.replace(RATE, f"{self.rate:.0%}")


def spelled(form: str, plain: str, uses: int, rate: float, example: Example) -> Entry:
    said = f"You write “{form}” for “{plain}” {RATE} of the time."
    return Entry("spelling", form, plain, uses, rate, said, example)


def learn_table(samples: Sequence[str]) -> list[Entry]:
    """From the latest samples, without their quotations, links and code."""
    latest, room = list[str](), _MOST_CHARACTERS
    for sample in reversed(samples):
        if room <= 0:
            break
        text, room = sample[-room:], room - len(sample)
        latest.append(apply_edits(text, [Edit(s, "…", "", "") for s in protected_regions(text)]))
    text = "\n".join(reversed(latest))
    uses = [*uses_in(text)]
    spellings = _spellings(text, uses)
    odd = {own.form for own in spellings}
    others = [use for use in uses if use.word not in odd]
    return [*spellings, *_marks(text), *_openers(text, others), *_favourites(text, others)]


def blended(tables: Iterable[tuple[Sequence[Entry], float]]) -> list[Entry]:
    """Each rate counts by its writer's share."""
    found: dict[str, Entry] = {}
    for entries, share in tables:
        for own in entries if share else ():
            before = found[own.key].rate if own.key in found else 0.0
            found[own.key] = replace(own, rate=before + share * own.rate)
    return list(found.values())


def is_word(text: str, use: Use) -> bool:
    """Capitals mark a name or an acronym, unless they only begin a sentence."""
    written = use.span.of(text).replace("’", "'")
    return written == use.word or (use.before == EDGE and written == use.word.capitalize())


def _spellings(text: str, uses: Sequence[Use]) -> list[Entry]:
    counts = Counter(use.word for use in uses)
    small = {use.word for use in uses if use.span.of(text) == use.word}
    written = [use for use in uses if use.word in small and is_word(text, use)]
    plain, places = plain_words(written), defaultdict[str, list[Use]](list)
    for use in written:
        if use.word in plain and stands_for(restated(use, plain), plain[use.word]):
            places[use.word].append(use)
    for odd, own in places.items():
        counts[plain[odd]] += len(own)
    found = [
        spelled(odd, plain[odd], len(own), len(own) / counts[plain[odd]], _example(text, own))
        for odd, own in places.items()
    ]
    if dropped := _dropped_g(text, written):
        found = [dropped, *(own for own in found if not has_dropped_g(own.form))]
    return [own for own in found if own.uses >= _FEWEST_USES and own.rate >= _RAREST]


def may_drop_g(word: str) -> bool:
    """As "going" may, and "thing" may not."""
    has_stem = word.endswith("ing") and not set(word[:-3]).isdisjoint("aeiouy")
    return has_stem and entry(word).has(DICTIONARY)


def has_dropped_g(word: str) -> bool:
    return may_drop_g(f"{word}g") and not entry(word).has(DICTIONARY + PROPER + GIVEN)


def _dropped_g(text: str, uses: Sequence[Use]) -> Entry | None:
    """Unlike the other spellings, it carries over to words that the samples lack."""
    short = [use for use in uses if use.word.endswith("in") and has_dropped_g(use.word)]
    rate = len(short) / (len(short) + sum(may_drop_g(use.word) for use in uses) or 1)
    if len({use.word for use in short}) < _FEWEST_OF_A_WORD or rate < _RAREST:
        return None
    return spelled(DROPPED_G, "-ing", len(short), rate, _example(text, short))


def breaks_in(text: str) -> Iterator[tuple[Kind, str, regex.Match[str]]]:
    """The mark after each statement: a "join" if its line goes on, and else an "ending"."""
    pattern = r"""(?<=[\p{L}\d)])
        (?: (?P<mark>\.{2,}+|!++|…|\.(?=[ ]))[ ]*+(?=\p{L})
        | (?P<mark>\.++|!++|…|[ ]\L<faces>|)(?P<last>)(?=[^\S\n]*+(?:\n|\Z)))"""
    for match in regex.finditer(pattern, text, regex.VERBOSE, faces=rule_words("glad_faces")):
        mark = match["mark"][: _LONGEST_MARK.get(match["mark"][:1])]
        if mark != "." or not ends_in_abbreviation(text, match.start()):
            yield "join" if match["last"] is None else "ending", mark, match


def _marks(text: str) -> Iterator[Entry]:
    places = defaultdict[tuple[Kind, str], list[regex.Match[str]]](list)
    totals = Counter[Kind]()
    for kind, mark, match in breaks_in(text):
        places[kind, mark].append(match)
        totals[kind] += 1
    for (kind, mark), own in places.items():
        rate = len(own) / totals[kind]
        if mark in ("", ".") or len(own) < _FEWEST_USES or rate < _RAREST:
            continue
        said = f"You end a paragraph with “{mark.strip()}” {RATE} of the time."
        if kind == "join":
            said = f"You put “{mark}” between sentences {RATE} of the time."
        # The example is of the commonest way to go on: with a space or not, and in which case.
        ways = [(m[0].endswith(" "), text[m.end() : m.end() + 1].islower()) for m in own]
        ((way, _),) = Counter(ways).most_common(1)
        example = example_at(text, Span(*own[ways.index(way)].span("mark")))
        yield Entry(kind, mark + " " * way[0], ".", len(own), rate, said, example)


def _openers(text: str, uses: Sequence[Use]) -> list[Entry]:
    """Words that stand before a whole clause, far more often than in the crowd's sentences."""
    firsts = [use for use in uses if use.before == EDGE]
    places = defaultdict[str, list[Use]](list)
    for use in firsts:
        is_clause_next = use.after.partition("'")[0] in rule_words("after_opener") | {",", "im"}
        if is_clause_next and use.word in everyday_words() and is_word(text, use):
            places[use.word].append(use)
    found = []
    for word, own in places.items():
        rate = len(own) / len(firsts)
        is_marked = len(own) / len(uses) >= _TIMES_THE_USUAL * neighbours().opening_rate(word)
        if len(own) >= _FEWEST_OF_A_WORD and rate >= _RAREST_OPENER and is_marked:
            has_comma = 2 * sum(use.after == "," for use in own) > len(own)
            said = f"You start {RATE} of your sentences with “{word}”."
            form = word + "," * has_comma
            found.append(Entry("opener", form, "", len(own), rate, said, _example(text, own)))
    return sorted(found, key=lambda own: -own.uses)[:_MOST_OPENERS]


def _favourites(text: str, uses: Sequence[Use]) -> list[Entry]:
    """Only words that a writer is free to choose: any other may come of the subject."""
    free = (words("style", "informal") - bare_forms().keys()) | rule_words("pet_words")
    rates, places = WordRates([text]), defaultdict[str, list[Use]](list)
    for use in uses:
        is_adverb = use.word.endswith("ly") and use.word in everyday_words()
        if (use.word in free or is_adverb) and len(use.word) > 2 and is_word(text, use):
            places[use.word].append(use)
    found = {}
    for word, own in places.items():
        is_marked = len(own) >= _TIMES_THE_USUAL * rates.expected(word)
        deviations = deviations_above(len(own), rates.expected(word))
        if is_marked and deviations >= _CHANCE_DEVIATIONS:
            rate = len(own) / len(uses)
            said = f"You use “{word}” far more than most people: once in {1 / rate:,.0f} words."
            found[Entry("word", word, "", len(own), rate, said, _example(text, own))] = deviations
    return sorted(found, key=lambda own: -found[own])[:_MOST_WORDS]


def _example(text: str, uses: Sequence[Use]) -> Example:
    return example_at(text, uses[len(uses) // 2].span)
