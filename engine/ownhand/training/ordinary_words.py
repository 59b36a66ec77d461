"""Finds the words that are safe to put in lower case, because they are not names."""

from collections import Counter
from collections.abc import Sequence

import regex

from ownhand.training.corpus import Author
from ownhand_resources import words

_MID_SENTENCE = regex.compile(r"(?<=\p{Ll},? )[A-Za-z][a-z]+\b")
_FEWEST_AUTHORS = 12
_MOST_CAPITALIZED = 0.08


def find_ordinary_words(authors: Sequence[Author]) -> list[str]:
    users: Counter[str] = Counter()
    for author in authors:
        users.update({word for text in author.texts for word in _MID_SENTENCE.findall(text)})
    found = {
        word
        for word, count in users.items()
        if word.islower() and count >= _FEWEST_AUTHORS
        if users[word.capitalize()] <= _MOST_CAPITALIZED * count
    }
    listed = words("style", "function") | words("style", "general") | words("style", "informal")
    return sorted((found | listed) - words("rules", "also_names"))
