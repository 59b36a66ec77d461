"""Whose posts are revised, with which profile, and what the attacker holds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.protocol import (
    BACKGROUND,
    POSTS,
    SCORED,
    Posts,
    Study,
    Subject,
    load_study,
    subject_of,
)
from benchmarks.rows import read_rows
from ownhand.errors import InputError
from ownhand.text.sentences import count_words
from ownhand.training.corpus import Author, read_corpus

GOALS = ("anonymize", "rewrite")
_AUTHORS = {"anonymize": 30, "rewrite": 20, "ebg": 12, "tuning-essays": 12, "peers": 15}
_FEWEST_POSTS = 24
_ESSAY_WORDS = 450
_FEWEST_ESSAYS = 9
_MOST_ESSAYS = 15


@dataclass(frozen=True)
class Case:
    """One writer's posts. They are scored against the writer of the same place in the study."""

    posts: Posts
    profile: Posts


@dataclass(frozen=True)
class Plan:
    study: Study
    cases: Sequence[Case]


def usual_authors(corpus: str, goal: str) -> int:
    return _AUTHORS.get(corpus, _AUTHORS[goal])


def load_plan(corpora: Path, corpus: str, goal: str, skip: int = 0) -> Plan:
    """The first `skip` writers go last, so that a run can be of posts that nobody has read."""
    if corpus == "peers":
        if goal != "rewrite" or skip:
            raise InputError("The peers only rewrite: use --goal rewrite, and no --skip.")
        return _peers(corpora)
    study = _study(corpora, corpus)
    writers = [*study.scored[skip:], *study.scored[:skip]]
    study = Study(writers, study.background)
    if goal == "anonymize":
        return Plan(study, [Case(writer.targets, writer.others) for writer in writers])
    # Each writer is imitated with the posts of the next.
    sources = [*writers[1:], writers[0]]
    return Plan(study, [Case(s.targets, w.others) for w, s in zip(writers, sources, strict=True)])


def published_outputs(corpora: Path) -> dict[str, list[Posts]]:
    """What each peer made of the posts of the plan for `peers`."""
    outputs: dict[str, list[Posts]] = defaultdict(list)
    rows = read_rows(corpora, "peers", ("system", "pair", "output"))
    for row in sorted(rows, key=lambda row: row["pair"]):
        outputs[row["system"]].append(row["output"][:POSTS])
    return outputs


def _peers(corpora: Path) -> Plan:
    """The profile is all 16 posts, which the peers had too. The attacker holds the first eight."""
    rows = {row["pair"]: row for row in read_rows(corpora, "peers", ("pair", "source", "target"))}
    pairs = [rows[pair] for pair in sorted(rows)]
    taken = {tuple(sorted(pair[side])) for pair in pairs for side in ("source", "target")}
    others = [a.texts for a in read_corpus(corpora, "styll") if tuple(sorted(a.texts)) not in taken]

    def halved(posts: Posts) -> Subject:
        return Subject(posts[:POSTS], posts[POSTS:], ())

    study = Study([halved(pair["target"]) for pair in pairs], [*map(halved, others)])
    return Plan(study, [Case(pair["source"][:POSTS], pair["target"]) for pair in pairs])


def _study(corpora: Path, corpus: str) -> Study:
    if corpus == "ebg":
        essays = defaultdict(list)
        for row in read_rows(corpora, "ebg", ("author", "text", "kind")):
            if row["kind"] == "sample":
                essays[row["author"]].append(row["text"])
        return _of_essays(list(essays.values()))
    if corpus == "tuning-essays":
        joined = map(_joined_into_essays, _stackexchange(corpora))
        return _of_essays([own for own in joined if len(own) >= _FEWEST_ESSAYS][:45])
    if corpus == "tuning-stackexchange":
        authors = [a for a in _stackexchange(corpora) if len(a.posts) >= _FEWEST_POSTS]
        subjects = [*map(subject_of, authors[: SCORED + BACKGROUND])]
        return Study(subjects[:SCORED], subjects[SCORED:])
    return load_study(corpora, corpus)


def _stackexchange(corpora: Path) -> list[Author]:
    """First those who are set aside from the panel's training and from its cohort."""
    order = ("calibration", "cohort", "fit")
    return sorted(read_corpus(corpora, "stackexchange"), key=lambda a: order.index(a.role))


def _joined_into_essays(author: Author) -> list[str]:
    essays, paragraphs = [], []
    for text in author.texts:
        paragraphs.append(text)
        if sum(map(count_words, paragraphs)) >= _ESSAY_WORDS:
            essays.append("\n\n".join(paragraphs))
            paragraphs = []
    return essays[:_MOST_ESSAYS]


def _of_essays(writers: Sequence[Posts]) -> Study:
    """The last essay is the target. The profile and the attacker take turns at the others."""
    subjects = [Subject(own[:-1][1::2], own[-1:], own[:-1][::2]) for own in writers]
    return Study(subjects, subjects)
