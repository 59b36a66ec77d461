"""Accounts for each word that a wording drops or brings in.

No entailment model tells "school" for "college" from "purchase" for "buy". So a wording is applied
unasked only if each of its changes is one that `guard_equivalents.toml` lists.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain, product

from ownhand.revise.guard.reading import Reading
from ownhand.revise.guard.words import Word
from ownhand.text.identifiers import EMOJI
from ownhand_resources import table, words

Phrase = tuple[str, ...]
Match = frozenset[Word]
Meaning = tuple[int, frozenset[str]]
"""The number of a group in the table, and the inflections with which it is said."""

_MOST_GAP = 3
"""Words between those of a phrase, as in "figure the rest out"."""
_INFLECTED = ("NNS", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
_INFLECTIONS = {"NNS": "plural", "VBD": "past", "VBN": "past", "VBG": "ing"}


def unaccounted(old: Reading, new: Reading) -> list[str]:
    """The words of either that have no exact counterpart in the other, and cannot do without."""
    before, after = (_words(side) for side in (old, new))
    # A word that both have as often needs no equivalent.
    counts = Counter(map(_key, before))
    counts.subtract(map(_key, after))
    pairs = [p for p in _equivalents(old, new) if any(counts[_key(word)] for word in chain(*p))]
    # The pair that explains most goes first, so "look into" is not taken for "look".
    while pairs := [(one, other) for one, other in pairs if one <= before and other <= after]:
        one, other = min(pairs, key=lambda pair: len(_left(before - pair[0], after - pair[1])))
        if len(_left(before - one, after - other)) >= len(_left(before, after)):
            break
        before, after = before - one, after - other
    emoji = [{match[0] for match in EMOJI.finditer(side.typed)} for side in (old, new)]
    moved = _displaced(old, new) or _reordered(old, new)
    return [*_left(before, after), *moved, *sorted(emoji[0] ^ emoji[1])]


def stand_ins(reading: Reading) -> dict[Word, frozenset[str]]:
    """For each word that has exact equivalents, the words of those."""
    found: defaultdict[Word, set[str]] = defaultdict(set)
    for (group, _), matches in _meanings(reading).items():
        for word in chain(*matches):
            found[word] |= _words_of(group) - {word.plain, word.lemma}
    return {word: frozenset(others) for word, others in found.items() if others}


def _words(reading: Reading) -> Match:
    """Numbers have a rule of their own."""
    cued = (word for cue in reading.cues for word in cue.words)
    return frozenset(word for word in (*reading.free, *cued) if word.plain[-1].isalpha())


def _key(word: Word) -> str:
    """The very form, since "thinking" may have another subject than "thought"."""
    return "a" if word.plain == "an" else word.plain


def _left(before: Match, after: Match) -> list[str]:
    return sorted([*_surplus(before, after, "may_go"), *_surplus(after, before, "may_come")])


def _surplus(one: Match, other: Match, spare: str) -> Iterator[str]:
    """What `one` has more often than `other`, but for free words and those of the list `spare`."""
    own, others = (
        Counter(_key(word) for word in side if _is_in(word, "free") or _is_in(word, spare))
        for side in (one, other)
    )
    return (Counter(map(_key, one)) - Counter(map(_key, other)) - (own - others)).elements()


def _displaced(old: Reading, new: Reading) -> list[str]:
    """As in "again, it works" and "it works again"."""
    before, after = _neighbours(old), _neighbours(new)
    return sorted(key for key in before.keys() & after.keys() if before[key].isdisjoint(after[key]))


def _reordered(old: Reading, new: Reading) -> list[str]:
    """The first word that is out of order. Only two parts beside a comma may change places."""
    kept = _kept(old, new)
    before, after = ([_key(w) for w in side.words if _key(w) in kept] for side in (old, new))
    if before == after:
        return []
    for one, other, side in ((before, after, old), (after, before, new)):
        if any(other == one[cut:] + one[:cut] for cut in _commas(side, kept)):
            return []
    return [next(came for went, came in zip(before, after, strict=True) if went != came)]


def _kept(old: Reading, new: Reading) -> set[str]:
    """The words that both have as often."""
    before, after = (Counter(map(_key, side.words)) for side in (old, new))
    return {key for key in before if key.isalnum() and before[key] == after[key]}


def _anchors(reading: Reading, match: Match, kept: Container[str]) -> set[tuple[str, str, int]]:
    """The kept word before `match` and the one after it, each with how often it has come so far."""
    start = min(word.index for word in match)
    keys = [(w.index, _key(w)) for w in reading.words if _key(w) in kept and w not in match]
    before, after = [k for at, k in keys if at < start], [k for at, k in keys if at > start]
    last, following = before[-1] if before else "", after[0] if after else ""
    return {("last", last, before.count(last)), ("next", following, before.count(following))}


def _commas(reading: Reading, kept: Container[str]) -> list[int]:
    """How many of `kept` stand before each."""
    counts = accumulate(_key(word) in kept for word in reading.words)
    return [count for word, count in zip(reading.words, counts, strict=True) if word.text == ","]


def _neighbours(reading: Reading) -> Mapping[str, set[tuple[int, str]]]:
    found: defaultdict[str, set[tuple[int, str]]] = defaultdict(set)
    for word in reading.words:
        if _is_in(word, "placed"):
            sides = enumerate(reading.neighbours(word))
            found[word.plain].update(side for side in sides if side[1].isalnum())
    return found


@lru_cache(maxsize=4096)
def _is_in(word: Word, name: str) -> bool:
    forms = word.plain, f"{word.plain}/{word.tag}", f"{word.plain}/{word.role}"
    return not words("guard_equivalents", name).isdisjoint(forms)


def _equivalents(old: Reading, new: Reading) -> list[tuple[Match, Match]]:
    """Those in the same form and in the same place."""
    before, after, kept = _meanings(old), _meanings(new), _kept(old, new)
    return [
        (one, other)
        for meaning in before
        for one, other in product(before[meaning], after.get(meaning, ()))
        if _anchors(old, one, kept) & _anchors(new, other, kept)
    ]


def _meanings(reading: Reading) -> Mapping[Meaning, list[Match]]:
    """The words that say each."""
    found: defaultdict[Meaning, list[Match]] = defaultdict(list)
    for word in reading.words:
        for form in dict.fromkeys(_forms(word)):
            for group, rest in _phrases().get(form, ()):
                for others in _matches(rest, reading.words[word.index + 1 :]):
                    match = frozenset([word, *others])
                    tags = (own.tag for own in match if own.plain not in _words_of(group))
                    inflections = frozenset(filter(None, map(_INFLECTIONS.get, tags)))
                    found[group, inflections].append(match)
    return found


def _forms(word: Word) -> Phrase:
    """An "exacting" boss is no form of "exact"."""
    is_inflected = word.tag in _INFLECTED and word.role not in ("amod", "acomp")
    return (word.plain, word.lemma) if is_inflected else (word.plain,)


def _matches(phrase: Phrase, following: Sequence[Word]) -> Iterator[list[Word]]:
    if not phrase:
        yield []
        return
    for place, word in enumerate(following[: _MOST_GAP + 1]):
        if phrase[0] in _forms(word):
            yield from ([word, *rest] for rest in _matches(phrase[1:], following[place + 1 :]))


@cache
def _phrases() -> Mapping[str, list[tuple[int, Phrase]]]:
    """By their first word: the number of the group, and the other words."""
    found: defaultdict[str, list[tuple[int, Phrase]]] = defaultdict(list)
    for number, group in enumerate(_groups()):
        for first, *rest in group:
            found[first].append((number, tuple(rest)))
    return dict(found)


@cache
def _words_of(group: int) -> frozenset[str]:
    return frozenset(chain(*_groups()[group]))


@cache
def _groups() -> list[list[list[str]]]:
    lines = table("guard_equivalents")["groups"].splitlines()
    return [[member.split() for member in line.split("=")] for line in lines]
