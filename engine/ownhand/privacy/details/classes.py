"""What kind of thing a noun names, by WordNet: a job, an ailment, an animal and so on."""

import gzip
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

import regex

from ownhand.privacy.leaks.clue import listed
from ownhand.text.lexicon import FOLDER

FILE = FOLDER / "classes.tsv.gz"
_WORD = regex.compile(r"[\p{L}\d]++(?:'\p{L}++)?")
_ACRONYM = regex.compile(r"\p{Lu}{2,4}s?")
_MOST_WORDS, _REACH = 3, 60


def phrase_of(name: str, words: str) -> str | None:
    """The plain phrase for the noun that `words` end in, if it is of the class `name`."""
    last, members = words.lower().replace("-", " ").split()[-_MOST_WORDS:], _classes()[name]
    nouns = (" ".join(last[start:]) for start in range(len(last)))
    forms = (form for noun in nouns for form in (noun, noun.removesuffix("s")))
    return next((members[form] for form in forms if form in members), None)


def ends(name: str, text: str) -> Iterator[int]:
    """Where each noun of the class `name` ends."""
    last_words = _last_words(name)
    for word in _WORD.finditer(text):
        form = word[0].lower()
        if form not in last_words and form.removesuffix("s") not in last_words:
            continue
        words = text[max(0, word.start() - _REACH) : word.end()].rpartition("\n")[2]
        is_noun = form not in listed("small_words") and not _ACRONYM.fullmatch(word[0])
        if is_noun and phrase_of(name, words):
            yield word.end()


@cache
def _last_words(name: str) -> frozenset[str]:
    return frozenset(noun.split()[-1] for noun in _classes()[name])


@cache
def _classes() -> Mapping[str, Mapping[str, str]]:
    classes = defaultdict[str, dict[str, str]](dict)
    for line in gzip.decompress(FILE.read_bytes()).decode().splitlines():
        name, noun, phrase = line.split("\t")
        classes[name][noun] = phrase
    return dict(classes)
