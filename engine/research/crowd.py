"""`python -m research.crowd CORPORA`: rewrites the bundled tables of how the crowd writes."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import regex

from ownhand.style.panel import BUNDLED
from ownhand.style.patterns import PATTERN_RATES_FILE, patterns
from ownhand.style.word_rates import WORD_RATES_FILE, terms
from ownhand.training.corpus import FEWEST_POSTS, TRAINING_CORPORA, Author, read_corpus
from ownhand_resources import words

_WORDS, _LEGIBLE, _PATTERNS = 1500, 200, 4000
_MID_SENTENCE = regex.compile(r"(?<=\p{Ll},? )[A-Za-z][a-z]+\b")
_FEWEST_AUTHORS = 12
_MOST_CAPITALIZED = 0.08


def find_ordinary_words(authors: Sequence[Author]) -> list[str]:
    """The words that are safe to put in lower case, because they are not names."""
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


def find_word_rates(authors: Sequence[Author]) -> dict[str, float]:
    return _rates(authors, terms, _WORDS)


def find_pattern_rates(authors: Sequence[Author]) -> dict[str, float]:
    common = (term for term in find_word_rates(authors) if term[0].isalpha())
    return _rates(authors, partial(patterns, legible={*islice(common, _LEGIBLE)}), _PATTERNS)


def _rates(
    authors: Sequence[Author], split: Callable[[str], list[str]], kept: int
) -> dict[str, float]:
    """Each author counts the same, however much they wrote."""
    shares: defaultdict[str, float] = defaultdict(float)
    users: Counter[str] = Counter()
    for author in authors:
        counts = Counter(term for text in author.texts for term in split(text))
        users.update(counts.keys())
        total = counts.total() * len(authors)
        for term, count in counts.items():
            shares[term] += count / total
    return {term: float(f"{shares[term]:.3g}") for term, _ in users.most_common(kept)}


def write_tables(corpora: Path, output: Path = BUNDLED) -> None:
    names = (*TRAINING_CORPORA, "stackexchange")
    fit = [
        author for name in names for author in read_corpus(corpora, name) if author.role == "fit"
    ]
    social = [a for a in fit if a.corpus in TRAINING_CORPORA and len(a.posts) >= FEWEST_POSTS]
    ordinary = "".join(f"{word}\n" for word in find_ordinary_words(social))
    (output / "ordinary-words.txt").write_text(ordinary, encoding="utf-8")
    # Tweets are clipped.
    forums = [author for author in fit if author.corpus != "tweets"]
    for name, find in (WORD_RATES_FILE, find_word_rates), (PATTERN_RATES_FILE, find_pattern_rates):
        rates = json.dumps(find(forums), ensure_ascii=False, indent=0)
        (output / name).write_text(rates, encoding="utf-8")


if __name__ == "__main__":
    write_tables(Path(sys.argv[1]))
