"""Who is scored, what the attacker knows, and what is revised. See docs/figures.md."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ownhand.text.sentences import count_words, sentences
from ownhand.training.corpus import Author, read_corpus

POSTS = 8
SCORED = 180
BACKGROUND = 120
_MOST_WORDS = 40
_FEWEST_POSTS = 24

Posts = Sequence[str]


@dataclass(frozen=True)
class Subject:
    known: Posts
    """What the attacker holds."""
    targets: Posts
    others: Posts
    """The writer's later posts, whole. The attacker has none of them."""


@dataclass(frozen=True)
class Study:
    scored: Sequence[Subject]
    background: Sequence[Subject]


def shortened(text: str) -> str:
    """The leading whole sentences within 40 words, or the first 40 words if there is none."""
    if count_words(text) <= _MOST_WORDS:
        return text
    ends = [span.end for span in sentences(text) if count_words(text[: span.end]) <= _MOST_WORDS]
    return (
        text[: ends[-1]] if ends else text.removesuffix(text.split(None, _MOST_WORDS)[-1]).rstrip()
    )


def authors_of(corpora: Path, name: str) -> list[Author]:
    """`tuning` is the authors of reddit-train that the scorers never trained on."""
    if name != "tuning":
        return read_corpus(corpora, name)
    authors = read_corpus(corpora, "reddit-train")
    return [a for a in authors if a.role != "fit" and len(a.posts) >= _FEWEST_POSTS]


def load_study(corpora: Path, name: str) -> Study:
    subjects = [subject_of(author) for author in authors_of(corpora, name)]
    # A corpus too small for the usual split is all scored, as its own background.
    if len(subjects) <= SCORED:
        return Study(subjects, subjects)
    return Study(subjects[:SCORED], subjects[SCORED : SCORED + BACKGROUND])


def across_topics(corpora: Path, name: str) -> Study:
    """Known posts from the writer's main subreddit, and targets from any other."""
    subjects = []
    for author in read_corpus(corpora, name):
        home = author.topic
        known = [shortened(post.rows[0]) for post in author.posts if post.topic == home]
        targets = [shortened(post.rows[0]) for post in author.posts if post.topic != home]
        if min(len(known), len(targets)) >= POSTS:
            subjects.append(Subject(known[:POSTS], targets[:POSTS], ()))
    return Study(subjects, subjects)


def subject_of(author: Author) -> Subject:
    first = [shortened(post.rows[0]) for post in author.posts[: 2 * POSTS]]
    others = [" ".join(post.rows) for post in author.posts[2 * POSTS :]]
    return Subject(first[:POSTS], first[POSTS:], others)
