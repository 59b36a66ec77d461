"""Posts with their telling details marked, for the tagger and the generalizer."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ownhand.text.edits import Span

EXAMPLES = Path(__file__).parent / "examples"
_ONE_FOR_TUNING_IN = 12


@dataclass(frozen=True)
class Mark:
    span: Span
    label: str
    stand_in: str | None
    right: Sequence[str] = ()
    """Of the generalizer's own candidates, those that were labelled sound."""
    wrong: Sequence[str] = ()


@dataclass(frozen=True)
class MarkedPost:
    text: str
    marks: list[Mark]
    is_real: bool

    @property
    def is_for_tuning(self) -> bool:
        return is_for_tuning(self.text)


def is_for_tuning(text: str) -> bool:
    """Whether every training leaves it out."""
    return zlib.crc32(text.encode()) % _ONE_FOR_TUNING_IN == 0


@cache
def rows_of(file: Path) -> list[dict[str, Any]]:
    data = file.read_bytes()
    lines = (gzip.decompress(data) if file.suffix == ".gz" else data).splitlines()
    return [json.loads(line) for line in lines]


def read_posts(file: Path, corpora: Path | None = None) -> Iterator[MarkedPost]:
    """A real post is given by its corpus and row, so that the project holds none of its text."""
    for row in rows_of(file):
        source = row
        if corpora and "text" not in row:
            source = rows_of(corpora / f"{row['corpus']}.jsonl.gz")[row["row"]]
        marks = [
            Mark(
                Span(mark["start"], mark["end"]),
                mark["kind"],
                mark.get("stand_in"),
                *(mark.get(name, ()) for name in ("right", "wrong")),
            )
            for mark in row["marks"]
        ]
        yield MarkedPost(source["text"].replace("’", "'"), marks, "corpus" in row)


def training_posts(corpora: Path) -> list[MarkedPost]:
    files = [*sorted(EXAMPLES.glob("details-*.jsonl")), corpora / "details-real.jsonl.gz"]
    return [post for file in files for post in read_posts(file, corpora)]
