"""Tokens linked to their neighbours, heads and dependents, and indexed for the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import regex

from ownhand.text.tokens import Token
from ownhand_resources import table, words

_WORD = regex.compile(r"['’]?[\p{L}\p{N}][\p{L}\p{M}\p{N}'’.,:\-]{0,39}|&")
_LINK = regex.compile(r"\w\w\.\p{L}{2}")
_NOT_LETTER = regex.compile(r"[^\p{L}\p{N}]")
_KINDS = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb"}


def listed(key: str) -> frozenset[str]:
    return words("register", key)


class Word:
    """A word or a mark. Past either end of its sentence lies `EDGE`, so rules need no checks."""

    __slots__ = (
        *("after", "before", "children", "end", "form", "head", "is_clitic", "is_word", "kind"),
        *("role", "spelling", "start", "tag"),
    )

    def __init__(self, token: Token) -> None:
        self.start, self.end, self.tag, self.role = token.start, token.end, token.tag, token.role
        self.spelling = token.text.lower().replace("’", "'")
        spellings = table("register")["spellings"]
        self.form: str = spellings.get(token.text) or spellings.get(self.spelling, self.spelling)
        self.is_word = token.text.isalpha() or bool(
            _WORD.fullmatch(token.text) and not _LINK.search(token.text)
        )
        self.kind = _KINDS.get(token.tag[:2], "") if self.is_word else ""
        self.is_clitic = False
        """It is written as one word with the token before, like the end of "don't"."""
        self.head = self.before = self.after = self
        self.children: list[Word] = []

    @property
    def letters(self) -> int:
        return len(self.spelling if self.spelling.isalpha() else _NOT_LETTER.sub("", self.spelling))

    @property
    def opens_clause(self) -> bool:
        mark = self.before
        # A mark with no space on either side, such as a hyphen, lies inside a word.
        is_inside = mark.before.end == mark.start < mark.end == self.start and mark.before.is_word
        return not mark.is_word and not (is_inside and mark.form in ("-", "?", "/", "_"))

    def child(self, *roles: str) -> "Word | None":
        return next((child for child in self.children if child.role in roles), None)


EDGE = Word(Token(0, "", "", "", 0))


class Parse:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        linked = [Word(token) for token in tokens]
        roots = _roots(tokens)
        for index, word in enumerate(linked):
            head = linked[tokens[index].head]
            word.head = EDGE if head is word else head
            if head is not word:
                head.children.append(word)
            word.before = word.after = EDGE
            last = linked[index - 1]
            if index and last.end == word.start:
                word.is_clitic = last.is_word and word.is_word
            is_same_sentence = index and (word.is_clitic or roots[index] == roots[index - 1])
            if is_same_sentence and text.count("\n", last.end, word.start) < 2:
                word.before, last.after = last, word
        self.words = [word for word in linked if word.is_word]
        self._forms: defaultdict[str, list[Word]] = defaultdict(list)
        self._tags: defaultdict[str, list[Word]] = defaultdict(list)
        self._roles: defaultdict[str, list[Word]] = defaultdict(list)
        for word in self.words:
            self._forms[word.form].append(word)
            self._tags[word.tag].append(word)
            self._roles[word.role].append(word)

    def spelled(self, *forms: str) -> list[Word]:
        return [word for form in forms for word in self._forms.get(form, ())]

    def among(self, forms: frozenset[str]) -> list[Word]:
        return self.spelled(*forms.intersection(self._forms))

    def tagged(self, *tags: str) -> list[Word]:
        return [word for tag in tags for word in self._tags.get(tag, ())]

    def acting_as(self, *roles: str) -> list[Word]:
        return [word for role in roles for word in self._roles.get(role, ())]

    def phrases(self, key: str) -> Iterator[tuple[Word, Word]]:
        """The first and last word of each use of a word or phrase in the list `key`."""
        endings = _phrase_endings(key)
        for first in self.spelled(*(endings.keys() & self._forms.keys())):
            for ending in endings[first.form]:
                last = first
                for form in ending:
                    last = last.after
                    if last.form != form:
                        break
                else:
                    yield first, last


@cache
def _phrase_endings(key: str) -> dict[str, list[list[str]]]:
    endings: dict[str, list[list[str]]] = {}
    for phrase in listed(key):
        first, *rest = phrase.split("_")
        endings.setdefault(first, []).append(rest)
    return endings


def _roots(tokens: Sequence[Token]) -> list[int]:
    """For each token, the head of its whole sentence."""
    roots = [token.head for token in tokens]
    for index in range(len(roots)):
        while roots[roots[index]] != roots[index]:
            roots[index] = roots[roots[index]]
    return roots
