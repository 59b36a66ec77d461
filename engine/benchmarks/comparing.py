"""Compare, the offer to split and the better fit: how often each is right, and falsely alarms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from random import Random

from benchmarks.protocol import shortened
from benchmarks.rows import read_rows
from ownhand.models.catalogue import lookup, require
from ownhand.models.parser import Parser
from ownhand.style.comparison.comparing import compare
from ownhand.style.comparison.fitting import better_fit, find_rivals
from ownhand.style.comparison.kinds import find_kinds
from ownhand.training.corpus import read_corpus

_POSTS, _DRAFTS = 24, 4
_AUTHORS = 40


def report(corpora: Path, corpus: str) -> None:
    """`corpus` gives single writers. A second kind of writing is another writer's, or a genre."""
    parser = Parser(require(lookup("parser")))
    authors = [author for author in read_corpus(corpora, corpus) if len(author.posts) >= _POSTS]
    whole = [[" ".join(post.rows) for post in author.posts] for author in authors[: 5 * _AUTHORS]]
    writers = [[*map(shortened, posts[:_POSTS])] for posts in whole[:_AUTHORS]]
    others = [*writers[1:], writers[0]]

    halves = (Random(0).sample(posts, _POSTS) for posts in writers)
    _share("called distinct, one writer's halves", [_differ(own, parser) for own in halves])
    pairs = ([*one[::2], *other[::2]] for one, other in zip(writers, others, strict=True))
    _share("called distinct, two writers", [_differ(both, parser) for both in pairs])

    _share("offered a split, one writer", [find_kinds(own) is not None for own in whole])
    genres = _genres(corpora)
    for name, texts in genres.items():
        found = [find_kinds([*own, *texts]) for own in whole[:_AUTHORS]]
        _share(f"offered a split, one writer and {name}", [kinds is not None for kinds in found])
        placed = []
        for own, kinds in zip(whole, found, strict=False):
            if kinds:
                larger = set(kinds[0].members)
                is_own = [(i in larger) == (i < len(own)) for i in range(len(own) + len(texts))]
                placed += is_own if 2 * sum(is_own) > len(is_own) else [not each for each in is_own]
        _share("  samples on the right side", placed)

    _report_fits("two writers", list(zip(writers, others, strict=True))[: _AUTHORS // 2], parser)
    short = [[*map(shortened, texts)] for texts in genres.values()]
    _report_fits("writer and genre", list(zip(writers, short * 4, strict=False)), parser)
    _report_fits("two genres", list(combinations(short, 2)), parser)


def _genres(corpora: Path) -> dict[str, list[str]]:
    """From each text, its first paragraph of some length."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for row in read_rows(corpora, "core", ("register", "text")):
        paragraphs = [part for part in row["text"].split("\n\n") if len(part.split()) >= 40]
        found[row["register"]] += paragraphs[:1]
    names = {"IN": "encyclopedia", "NA": "news", "HI": "how-to"}
    return {name: found[code][:_POSTS] for code, name in names.items()}


def _differ(posts: Sequence[str], parser: Parser) -> bool:
    return compare(posts[: _POSTS // 2], posts[_POSTS // 2 :], parser).is_distinct


def _report_fits(label: str, pairs: Sequence[Sequence[Sequence[str]]], parser: Parser) -> None:
    told: tuple[list[bool], list[bool]] = [], []
    for own, other in pairs:
        rivals = find_rivals(own[_DRAFTS:], {"other": other[_DRAFTS:]}, parser)
        for results, texts in zip(told, (own, other), strict=True):
            results += [bool(better_fit(draft, rivals, parser)) for draft in texts[:_DRAFTS]]
    _share(f"sent to the other profile, {label}: own drafts", told[0])
    _share(f"sent to the other profile, {label}: its drafts", told[1])


def _share(label: str, results: Sequence[bool]) -> None:
    print(f"{label}: {sum(results)} of {len(results)}")
