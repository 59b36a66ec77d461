"""The story cloze study of Schwartz et al. (CoNLL 2017), with the classifier of Compare."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.ending_scores import EndingScorer
from benchmarks.metrics import with_interval
from benchmarks.rows import read_rows
from ownhand.models.catalogue import lookup, require
from ownhand.models.parser import Parser
from ownhand.style.comparison.classifier import Table
from ownhand.style.comparison.grams import ParsedPassage
from ownhand.style.comparison.reading import Side, parsed
from ownhand.style.comparison.validation import cross_validate
from ownhand.style.register.counting import Vector
from ownhand.text.sentences import sentences

# Three weights need few stories, and the language model is slow.
WEIGHING_STORIES = 300
_OPENINGS = [f"InputSentence{number}" for number in range(1, 5)]
_ENDINGS = ["RandomFifthSentenceQuiz1", "RandomFifthSentenceQuiz2"]


@dataclass(frozen=True)
class Story:
    prefix: str
    right: str
    wrong: str


def read_stories(corpora: Path, split: str) -> list[Story]:
    rows = read_rows(corpora, "storycloze", ["split", "AnswerRightEnding", *_OPENINGS, *_ENDINGS])
    return [
        Story(
            " ".join(row[key] for key in _OPENINGS),
            row[_ENDINGS[row["AnswerRightEnding"] - 1]],
            row[_ENDINGS[2 - row["AnswerRightEnding"]]],
        )
        for row in rows
        if row["split"] == split
    ]


def report(corpora: Path, cache: Path | None = None) -> None:
    """The language model runs only if there is a `cache` for its scores."""
    parser = Parser(require(lookup("parser")))
    val, test = read_stories(corpora, "val"), read_stories(corpora, "test")
    val_right, val_wrong = _endings(val, parser)
    right, wrong = _endings(test, parser)
    classifier = Table(val_right, val_wrong).classifier()
    right_scores, wrong_scores = (np.array([*map(classifier.score, own)]) for own in (right, wrong))
    _report_choices("style alone", right_scores - wrong_scores)
    _report_single("right against wrong", right_scores, wrong_scores)

    originals = parsed(_original_endings(corpora)[: len(val) + len(test)], parser)
    for name, learned, tested in (("right", val_right, right), ("wrong", val_wrong, wrong)):
        score = Table(originals[: len(val)], learned).classifier().score
        scores = (np.array([*map(score, own)]) for own in (originals[len(val) :], tested))
        _report_single(f"original against {name}", *scores)

    if cache:
        # A story's two endings share a fold, so neither has been seen when they are scored.
        sides = (Side(own, range(len(val)), False, False) for own in (val_right, val_wrong))
        held_out = cross_validate(next(sides), next(sides)).scores.reshape(2, -1)
        scorer = EndingScorer(cache)
        known = _leads(val[:WEIGHING_STORIES], held_out[0] - held_out[1], scorer)
        leads = _leads(test, right_scores - wrong_scores, scorer)
        weighing = LogisticRegression(fit_intercept=False)
        weighing.fit(np.vstack([known, -known]), np.repeat([True, False], len(known)))
        _report_choices("p(ending | prefix)", leads[:, 1])
        _report_choices("p(ending | prefix) / p(ending)", leads[:, 1] - leads[:, 2])
        _report_choices("style and language model", weighing.decision_function(leads))


def _endings(
    stories: Sequence[Story], parser: Parser
) -> tuple[list[ParsedPassage], list[ParsedPassage]]:
    right, wrong = [story.right for story in stories], [story.wrong for story in stories]
    return parsed(right, parser), parsed(wrong, parser)


def _original_endings(corpora: Path) -> list[str]:
    stories = [row["text"] for row in read_rows(corpora, "rocstories", ["text"])]
    return [found[4].of(story) for story in stories if len(found := sentences(story)) == 5]


def _leads(stories: Sequence[Story], style: Vector, scorer: EndingScorer) -> Vector:
    """[stories, 3]: the right ending's lead in style, and in its two log probabilities."""
    scores = np.array([scorer.scores(s.prefix, [s.right, s.wrong]) for s in stories])
    return np.column_stack([style[: len(stories)], scores[:, 0] - scores[:, 1]])


def _report_choices(label: str, leads: Vector) -> None:
    accuracy = with_interval(lambda rows: float((leads[rows] > 0).mean()), len(leads))
    print(f"choosing the ending, {label}: {accuracy}")


def _report_single(label: str, first: Vector, second: Vector) -> None:
    is_right = np.concatenate([first > 0, second <= 0])
    accuracy = with_interval(lambda rows: float(is_right[rows].mean()), len(is_right))
    print(f"one ending, {label}: {accuracy}")
