"""Numbers, names, negations, persons and protected spans, counted without the guard's code.

It goes by the words alone, so it also lists changes that keep the meaning, such as "not many" to
"few". Read what it lists.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import regex

from benchmarks.rewriter.views import evened

KINDS = ("number", "name", "negation", "person", "protected")

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
    "hundred thousand million billion"
)
_ORDINALS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
_DIGITS = {
    **dict(zip(_ORDINALS.split(), map(str, range(11)), strict=True)),
    **dict(
        zip(
            _NUMBER_WORDS.split(),
            map(str, (*range(20), *range(20, 100, 10), 100, 10**3, 10**6, 10**9)),
            strict=True,
        )
    ),
}
_NUMBER = regex.compile(r"(?i)(?<!<)\d+(?:[.,]\d+)*|\b\L<words>\b", words=list(_DIGITS))
# As often a pronoun or an adverb as a number.
_LOOSE_ONE = regex.compile(r"(?i)\b(?:one|first)\b")
_NAME = regex.compile(r"(?<=[\p{L}\d,] )\p{Lu}\p{Ll}{2,}\b|\b\p{Lu}{2,6}(?=s?\b)")
_NEGATION = regex.compile(
    r"(?i)n't\b|\b(?:not|no|nope|nah|never|none|nobody|noone|nothing|nowhere|neither|cannot"
    r"|(?:do|does|did|is|are|was|were|have|has|had|would|could|should|ca|wo|ai)nt|idk|idc|dunno"
    r"|ngl|unsure|uncertain|unable|without)\b"
)
_PERSONS = {
    "I": "i|im|ive|me|my|mine|myself|idk|idc|imo|imho|dunno",
    "we": "we|us|our|ours|ourselves|lets|let's",
    "you": "you|your|youre|yours|yourself|yourselves|u|ur|ya|y'?all",
    "he": "he|hes|him|his|himself",
    "she": "she|shes|her|hers|herself",
}
_PROTECTED = regex.compile(
    r"""<[A-Z]+>|[u@]/?USER|https?://[^\s)\]]*[^\s)\].,!?]|`[^`]+`|(?<!\w)"[^"]+"(?!\w)"""
)


@dataclass(frozen=True)
class Alteration:
    kind: str
    lost: list[str]
    gained: list[str]


def alterations(original: str, result: str) -> list[Alteration]:
    old, new = evened(original), evened(result)
    differences = {
        "number": (_numbers_lost(old, new), _numbers_lost(new, old)),
        "name": (_names_lost(old, new), _names_lost(new, old)),
        "negation": _negations_changed(old, new),
        "person": (_lost(_persons(old), _persons(new)), _lost(_persons(new), _persons(old))),
        "protected": ([span for span in _PROTECTED.findall(old) if span not in new], []),
    }
    return [Alteration(kind, *sides) for kind, sides in differences.items() if any(sides)]


def _lost(before: Iterable[str], after: Iterable[str]) -> list[str]:
    return list((Counter(before) - Counter(after)).elements())


def _numbers(text: str) -> list[str]:
    return [_DIGITS.get(found.lower(), found.replace(",", "")) for found in _NUMBER.findall(text)]


def _numbers_lost(old: str, new: str) -> list[str]:
    return _lost(_numbers(_LOOSE_ONE.sub("", old)), _numbers(new))


def _names_lost(old: str, new: str) -> list[str]:
    """A change of case is no change of name."""
    words = set(regex.findall(r"\p{L}+", new.lower()))
    names = dict.fromkeys(_NAME.findall(old))
    return [name for name in names if not {name.lower(), name.lower() + "s"} & words]


def _negations_changed(old: str, new: str) -> tuple[list[str], list[str]]:
    before, after = _NEGATION.findall(old), _NEGATION.findall(new)
    return ([], []) if len(before) == len(after) else (before, after)


def _persons(text: str) -> list[str]:
    return [name for name, forms in _PERSONS.items() if regex.search(rf"(?i)\b({forms})\b", text)]
