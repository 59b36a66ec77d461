"""A random sample of reworded sentences for a reader to label, and the count of the labels."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

from scipy.stats import binomtest

from benchmarks.rewriter.records import Record
from benchmarks.rewriter.reworded import reworded_sentences
from ownhand.errors import InputError


def draw(records: Sequence[Record], count: int, seed: int, file: Path) -> None:
    """The reader sets `changed` to true where the meaning has changed, and otherwise to false."""
    if file.exists():
        raise InputError(f"{file} exists, and may hold labels. Name another file.")
    rows = [
        {"before": old, "after": new, "changed": None, "post": record.original}
        for record in records
        for old, new in reworded_sentences(record)
    ]
    drawn = Random(seed).sample(rows, min(count, len(rows)))
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in drawn]
    file.write_text("".join(lines), encoding="utf-8")
    print(f"{len(drawn)} of {len(rows)} reworded sentences are in {file}")


def tally(file: Path) -> None:
    try:
        labels = [json.loads(line)["changed"] for line in file.read_bytes().splitlines()]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"Cannot read {file} as a sample: {error}") from error
    if not labels or not all(isinstance(label, bool) for label in labels):
        raise InputError(f"Every line of {file} needs `changed` set to true or false.")
    low, high = binomtest(sum(labels), len(labels)).proportion_ci(method="wilson")
    print(f"meaning changed in {sum(labels)} of {len(labels)} ({low:.1%} to {high:.1%})")
