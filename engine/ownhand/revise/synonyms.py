"""The guard's list of words that can stand for one another, in all their forms."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from ownhand.style.habits.inflection import verb_forms
from ownhand_resources import words

_TAGS = {"adjective": ("JJ", "JJR", "JJS"), "adverb": ("RB",)}


def synonyms_of(word: str, tag: str | None = None) -> frozenset[str]:
    """`word` is in lower case. Without a Penn tag, in any of its uses."""
    by_tag = _table().get(word, {})
    return frozenset().union(*(others for own, others in by_tag.items() if tag in (None, own)))


@cache
def _table() -> Mapping[str, Mapping[str, set[str]]]:
    found: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for part in ("verb", *_TAGS):
        for entry in words("synonyms", part):
            forms = [
                verb_forms(word) if part == "verb" else dict.fromkeys(_TAGS[part], word)
                for word in entry.split("=")
            ]
            for tag in forms[0]:
                alike = {own[tag] for own in forms}
                for word in alike:
                    found[word][tag] |= alike - {word}
    return found
