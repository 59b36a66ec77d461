"""Rebuilds the classes of nouns. See resources/ownhand_resources/privacy/README.md.

python -m benchmarks.build_classes WORDNET
"""

import gzip
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ownhand.privacy.details.classes import FILE
from ownhand.text.lexicon import entry
from ownhand_resources import table

_MOST_WORDS = 3
_EVERYDAY = {"job": 60, "ailment": 40}
"""A word of this class that so many authors use has other senses, or tells nothing."""


@dataclass(frozen=True)
class _Sense:
    spellings: Sequence[str]
    broader: Sequence[str]


def main() -> None:
    folder = Path(sys.argv[1])
    senses = {row[0]: _sense(row) for row in _rows(folder / "data.noun")}
    nouns = {row[0]: row[-int(row[2]) :] for row in _rows(folder / "index.noun")}
    adjectives, verbs = ({row[0] for row in _rows(folder / f"index.{n}")} for n in ("adj", "verb"))
    ambiguous = {"job": adjectives, "ailment": adjectives | {v for v in verbs if entry(v).authors}}
    lines = [
        f"{name}\t{noun.replace('_', ' ').replace('-', ' ')}\t{phrase}\n"
        for name, spec in table("noun_classes").items()
        for noun, phrase in _members(spec, nouns, senses)
        if noun.count("_") < _MOST_WORDS and len(noun) > 2
        if name not in ambiguous
        or (noun not in ambiguous[name] and entry(noun).authors < _EVERYDAY[name])
    ]
    # A car park is no park, so its first word must stay.
    heads = {line.split("\t")[1] for line in lines if line.startswith("setting")}
    pairs = (words for noun in nouns if len(words := noun.split("_")) == 2)
    lines += [f"compound\t{first} {last}\tcompound\n" for first, last in pairs if last in heads]
    FILE.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def _rows(file: Path) -> Iterator[list[str]]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _sense(row: Sequence[str]) -> _Sense:
    spellings = row[4 : 4 + 2 * int(row[3], 16) : 2]
    return _Sense(spellings, [row[n + 1] for n, mark in enumerate(row) if mark == "@"])


def _members(
    spec: Mapping[str, str], nouns: Mapping[str, Sequence[str]], senses: Mapping[str, _Sense]
) -> Iterator[tuple[str, str]]:
    roots = [
        (nouns[noun][int(number or 1) - 1], phrase)
        for phrase, own in spec.items()
        for noun, _, number in (root.partition("#") for root in own.split())
    ]
    for noun, own in nouns.items():
        common = [key for key in own if noun in senses[key].spellings]
        above = _above(common[0], senses) if common else set()
        phrase = next((phrase for root, phrase in roots if root in above), "-")
        if phrase != "-":
            yield noun, phrase


def _above(key: str, senses: Mapping[str, _Sense]) -> set[str]:
    return {key}.union(*(_above(broader, senses) for broader in senses[key].broader))


if __name__ == "__main__":
    main()
