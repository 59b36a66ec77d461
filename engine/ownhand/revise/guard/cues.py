"""Finds the cues of a text: its modals, hedges, quantifiers, times and connectives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ownhand.revise.guard.words import Word
from ownhand_resources import table


@dataclass(frozen=True, slots=True)
class Cue:
    kind: str
    meaning: str
    words: tuple[Word, ...]


@dataclass(frozen=True, slots=True)
class _Slot:
    forms: frozenset[str]
    label: str
    is_context: bool

    def takes(self, word: Word) -> bool:
        is_form = "*" in self.forms or word.plain in self.forms or word.lemma in self.forms
        if not word.tag and self.label:
            return is_form and "*" not in self.forms and self.label.isupper()
        return is_form and (word.tag.startswith(self.label) or word.role == self.label)


@dataclass(frozen=True, slots=True)
class _Phrase:
    kind: str
    meaning: str
    slots: tuple[_Slot, ...]

    def match(self, words: Sequence[Word], start: int) -> tuple[Word, ...]:
        """The cue's own words, if the phrase with its context begins at `start`."""
        run = words[start : start + len(self.slots)]
        if len(run) < len(self.slots) or not all(map(_Slot.takes, self.slots, run)):
            return ()
        return tuple(w for slot, w in zip(self.slots, run, strict=True) if not slot.is_context)


def find_cues(words: Sequence[Word], taken: frozenset[int]) -> list[Cue]:
    """No word is part of two cues, and none of `taken` is part of any."""
    matches = [
        (-len(own), order, start, phrase, own)
        for start, word in enumerate(words)
        for form in {word.plain, word.lemma}
        for order, phrase in _phrases().get(form, ())
        if (own := phrase.match(words, start))
    ]
    used, found = set(taken), []
    for *_, phrase, own in sorted(matches, key=lambda match: match[:3]):
        if used.isdisjoint(word.index for word in own):
            used.update(word.index for word in own)
            found.append(Cue(phrase.kind, phrase.meaning, own))
    return found


@cache
def _phrases() -> dict[str, list[tuple[int, _Phrase]]]:
    """By their first word, each with its place in the table."""
    kinds = {k: v for k, v in table("guard_cues").items() if isinstance(v, dict)}
    phrases = [
        _Phrase(kind, meaning, tuple(map(_slot, phrase.split())))
        for kind, meanings in kinds.items()
        for meaning, listed in meanings.items()
        for phrase in " ".join(listed.split()).split(", ")
    ]
    found: dict[str, list[tuple[int, _Phrase]]] = {}
    for order, phrase in enumerate(phrases):
        for form in phrase.slots[0].forms:
            found.setdefault(form, []).append((order, phrase))
    return found


def _slot(written: str) -> _Slot:
    forms, _, label = written.strip("()").partition("/")
    return _Slot(frozenset(forms.split("|")), label, written.startswith("("))
