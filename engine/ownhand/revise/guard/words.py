"""A parsed word with its lemma, and what the word lists know of it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import regex

from ownhand.models.parser import Parser
from ownhand.style.habits.spelling import american
from ownhand_resources import table, words

_TOKEN = regex.compile(r"\w+(?=n't)|n't|'\p{L}+|\d+(?:[.,:]\d+)*|\w+|\S")
_CLITICS = {"n't": "not", "ca": "can", "wo": "will", "sha": "shall", "ai": "is", "'ll": "will"}
_CLITICS |= {"'m": "am", "'re": "are", "'ve": "have"}
_SUFFIX = regex.compile(
    r"(?<=\w{3})(?:i?cations?|ations?|ions?|ments?|i?ness|it(?:y|ies)|[ae]nc(?:e|y|es)|[ae]nt(?:ly)?"
    r"|ful(?:ly)?|(?:ic)?al(?:ly)?|ive(?:ly)?|ous(?:ly)?|[ai]bl[ey]|i?ly|i?e[rd]|i?est|i?e?s|ing|ate"
    r"|ic|e|y)$"
)


@dataclass(frozen=True, slots=True)
class Word:
    index: int
    start: int
    text: str
    plain: str
    """In lower case and American spelling, with a contraction written out."""
    lemma: str
    tag: str
    """Penn Treebank tag. Like `role`, it is empty without a parser."""
    role: str
    head: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def stem(self) -> str:
        return stem(self.lemma)

    @property
    def person(self) -> str | None:
        """Who a personal pronoun stands for, in any case: "me" and "my" are "I"."""
        return None if self.text == "US" else _persons().get(self.plain)

    def is_in(self, name: str) -> bool:
        return not words("guard", name).isdisjoint((self.plain, self.lemma))


def read_words(texts: Sequence[str], parser: Parser | None) -> list[list[Word]]:
    if parser is None:
        rows = [[(m.start(), m[0], "", "", 0) for m in _TOKEN.finditer(text)] for text in texts]
    else:
        parses = parser.parse_all(texts)
        rows = [[(t.start, t.text, t.tag, t.role, t.head) for t in tokens] for tokens in parses]
    return [_words(own, parser) for own in rows]


def _words(rows: Sequence[tuple[int, str, str, str, int]], parser: Parser | None) -> list[Word]:
    found: list[Word] = []
    for index, (start, text, tag, role, head) in enumerate(rows):
        plain = _written_out(text.lower(), [row[1].lower() for row in rows[index + 1 : index + 3]])
        if plain == "'s" and found and found[-1].plain == "let":
            plain = "us"
        elif text == "'d" and tag == "VBD":
            plain = "had"
        elif plain == "'s" and tag == "VBZ":
            plain = "is"
        lemma = parser.lemma(plain, tag) if parser else plain
        found.append(Word(index, start, text, plain, american(lemma), tag, role, head))
    return found


def _written_out(word: str, following: Sequence[str]) -> str:
    if word == "'d":
        return "had" if {"been", "better"} & set(following) else "would"
    if word == "i" and following[:1] == ["m"]:
        # The parser splits "im", which is left only where it is no "I'm".
        return "im"
    if word in ("ca", "wo", "sha", "ai") and "n't" not in following[:1]:
        return word
    return _CLITICS.get(word) or american(word)


@lru_cache(maxsize=4096)
def stem(lemma: str) -> str:
    """What a word shares with those derived from it: "treat", "treatment"."""
    return regex.sub(r"(\w)\1$", r"\1", _SUFFIX.sub("", _SUFFIX.sub("", lemma)))


def are_synonyms(first: str, second: str) -> bool:
    """Whether two lemmas are listed as able to mean the same."""
    groups = _groups()
    return not groups.get(stem(first), set()).isdisjoint(groups.get(stem(second), ()))


@cache
def _groups() -> Mapping[str, set[int]]:
    found: defaultdict[str, set[int]] = defaultdict(set)
    for number, group in enumerate(table("guard_synonyms")["groups"].split()):
        for lemma in group.split("="):
            found[stem(lemma)].add(number)
    return dict(found)


@cache
def _persons() -> Mapping[str, str]:
    persons = table("guard")["persons"]
    return {form: person for person, forms in persons.items() for form in forms.split()}
