"""What may stand in for a detail, and the plain phrase that does where nothing better passes."""

from collections.abc import Sequence
from functools import cached_property

import regex

from ownhand.privacy import arithmetic
from ownhand.privacy.leaks.clue import listed
from ownhand.privacy.leaks.identifiers.found import blot
from ownhand.privacy.mentions import name_words
from ownhand.privacy.slots import Slot, opens_sentence
from ownhand.privacy.tags import NAMES, glue
from ownhand.text.edits import Span
from ownhand.text.lexicon import entry
from ownhand_resources import table, words

_TERM = regex.compile(r"\d0s\b|\p{L}+|\d+")
_AFTER_ROLE = regex.compile(r"(?ri)\b(?:my|our|his|her|their|the) \p{L}+,?\s*")
_NEAR = 80


class Slots:
    """The slots of one text, and what is `removed` from it without a stand-in."""

    def __init__(self, text: str, slots: Sequence[Slot], removed: Sequence[Span] = ()) -> None:
        self.text, self.slots = text, slots
        self.blotted = blot(text, ((span.start, span.end) for span in removed))
        self.amounts = [*arithmetic.amounts(text, [slot.tag for slot in slots])]

    def allows(self, number: int, stand_in: str) -> bool:
        """Whether the detail is gone from it, and it makes up no role, name or quantity."""
        slot, new = self.slots[number], _terms(stand_in)
        old = [term for term in _terms(slot.tag.span.of(self.text)) if term not in glue()]
        numbers = table("numbers")["cardinals"]
        old = [term for term in old if term in numbers or term not in listed("small_words")]
        is_person = slot.tag.label in ("person", "self")
        if is_person and not old:  # A name such as Will or An.
            old = _terms(slot.tag.span.of(self.text))
        left = [term for term in old if term in new and term != "one"]
        figures = [t for t in new if t.isdigit() or numbers.get(t, 1) > 1]
        if figures or self._names & {*new} or len(left) > len(old) / 2:
            return False
        if any(stand_in.count(a) != stand_in.count(b) for a, b in ("()", "[]", "“”")):
            return False
        if stand_in.count('"') % 2 or not all(map(self._is_common, new)):
            return False
        near = Span(max(0, slot.span.start - _NEAR), slot.span.end + _NEAR).of(self.text)
        return arithmetic.is_true(stand_in, self.amounts[number], near) and not (
            is_person and any(_stem(term) not in self._roles for term in new)
        )

    def dressed(self, number: int, stand_in: str) -> str:
        """In the letter case of the post."""
        slot = self.slots[number]
        first = regex.search(r"\p{L}", slot.words(self.text))
        is_capital = (
            first is not None and first[0].isupper() and opens_sentence(self.text, slot.span.start)
        )
        if not stand_in[:2].isupper() or stand_in[1:2] == " ":
            stand_in = (str.upper if is_capital else str.lower)(stand_in[:1]) + stand_in[1:]
        return regex.sub(r"(?i)\bi\b", self._pronoun, stand_in)

    def plain(self, number: int) -> str:
        slot, text = self.slots[number], self.text
        label, small = slot.tag.label, [word.of(text) for word in slot.before]
        phrases, hint = table("stand_ins")["labels"][label], arithmetic.hint(self.amounts[number])
        is_beside_role = _AFTER_ROLE.match(text, max(0, slot.core.start - _NEAR), slot.core.start)
        is_bare = not any(map(str.isalpha, small))
        is_object = bool(small) and small[-1].lower() in words("stand_ins", "prepositions")
        if (label == "self" and not is_object) or (
            label == "person" and is_beside_role and is_bare
        ):
            return ""
        if label == "self":
            return " ".join([*small, "me"]) + "".join(word.of(text) for word in slot.after)
        phrase = phrases["alone"]
        if small and small[-1].lower() in words("stand_ins", "determiners"):
            phrase = phrases["noun"]
            if small[-1].lower() in ("a", "an"):
                small[-1] = "an" if phrase[0] in "aeiou" else "a"
        elif label == "date" and (is_bare or small[-1].lower() in ("on", "in")):
            small = [*(small if is_bare else small[:-1]), "at"]
        elif label == "tenure" and small[-1:] in (["since"], ["Since"]):
            small[-1] = "for"
        elif label == "age" and hint:
            phrase = {"teen": "a teenager"}.get(
                hint, f"{hint[:2]}-something" if hint[0].isdigit() else hint
            )
        owns = "'s" if label in NAMES and slot.tag.span.of(text).endswith("'s") else ""
        opening = regex.sub(r"""(?<=[("“'‘]) """, "", " ".join([*small, phrase]))
        return opening + owns + "".join(word.of(text) for word in slot.after)

    def _is_common(self, term: str) -> bool:
        return entry(term).is_ordinary or len(term) < 3 or term[0].isdigit() or term in self._terms

    @cached_property
    def _pronoun(self) -> str:
        return max("Ii", key=lambda form: len(regex.findall(rf"\b{form}m?\b", self.text)))

    @cached_property
    def _terms(self) -> set[str]:
        return set(_terms(self.text))

    @cached_property
    def _names(self) -> set[str]:
        named = (slot.tag for slot in self.slots if slot.tag.label in NAMES)
        own = (word.lower() for tag in named for word in name_words(self.text, tag))
        return {word for word in own if not entry(word).is_ordinary}

    @cached_property
    def _roles(self) -> set[str]:
        titled = (
            r for title, r in table("stand_ins")["title_roles"].items() if title in self._terms
        )
        free = words("stand_ins", "anyone") | listed("small_words") | glue()
        return {*map(_stem, (*self._terms, *titled, *free, "s", "i"))}


def _terms(text: str) -> list[str]:
    return _TERM.findall(text.lower())


def _stem(word: str) -> str:
    return word.removesuffix("s")
