"""A random sample of the model's applied wordings for a reader to label, and the count."""

import json
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.metrics import share_with_interval
from benchmarks.rewriter.records import Record
from benchmarks.rewriter.reworded import reworded_sentences
from ownhand.errors import InputError
from ownhand.revise.guard.judgement import LABELS


def draw(records: Sequence[Record], count: int, seed: int, file: Path) -> None:
    """The reader sets each `label`, as the guard's model card defines them."""
    if file.exists():
        raise InputError(f"{file} exists, and may hold labels. Name another file.")
    rows = [
        {"before": old, "after": new, "label": None}
        for record in records
        for old, new in reworded_sentences(record)
    ]
    drawn = Random(seed).sample(rows, min(count, len(rows)))
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in drawn]
    file.write_text("".join(lines), encoding="utf-8")
    print(f"{len(drawn)} of {len(rows)} reworded sentences are in {file}")


def tally(file: Path) -> None:
    try:
        labels = [json.loads(line)["label"] for line in file.read_bytes().splitlines()]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"Cannot read {file} as a sample: {error}") from error
    if not labels or not all(label in LABELS for label in labels):
        raise InputError(f"Every line of {file} needs a `label`: {', '.join(LABELS)}.")
    for group in (*([name] for name in LABELS), ["changed", "nuance"]):
        print(f"{' or '.join(group)}: {share_with_interval([own in group for own in labels])}")
