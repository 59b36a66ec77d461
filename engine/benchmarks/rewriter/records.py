"""A run is a file of JSON Lines, one for each finished post. It holds corpus text."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from benchmarks.protocol import Posts
from ownhand.errors import InputError


@dataclass(frozen=True)
class Record:
    author: int
    post: int
    is_known: bool
    """A post that the attacker holds and has revised, and not a target."""
    effort: str
    seconds: float
    original: str
    result: str
    edits: list[dict[str, Any]]
    notes: list[str]


def run_file(work: Path, corpus: str, goal: str, run: str) -> Path:
    return work / corpus / f"{goal}-{run}.jsonl"


def read_records(file: Path) -> list[Record]:
    """Without a last line that is still being written, or was cut off."""
    try:
        return [Record(**json.loads(line)) for line in file.read_bytes().split(b"\n")[:-1]]
    except FileNotFoundError:
        raise InputError(f"There is no run at {file}. Use `write` first.") from None
    except (ValueError, TypeError) as error:
        raise InputError(f"{file} is not a run of this benchmark.") from error


def resume(file: Path) -> list[Record]:
    """Make the file ready for `append`, and return what it has."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a+b") as stream:
        stream.seek(0)
        stream.truncate(stream.read().rfind(b"\n") + 1)
    return read_records(file)


def append(file: Path, record: Record) -> None:
    with file.open("ab") as stream:
        stream.write(json.dumps(asdict(record)).encode() + b"\n")


def finished(
    records: Sequence[Record], expected: Sequence[Posts], *, is_known: bool = False
) -> list[list[Record]]:
    """The records of each author, up to the first whose posts are not all there."""
    by_author: dict[int, dict[int, Record]] = defaultdict(dict)
    for record in records:
        if record.is_known == is_known:
            by_author[record.author][record.post] = record
    found = []
    for author, posts in enumerate(expected):
        if len(by_author[author]) < len(posts):
            break
        found.append([by_author[author][post] for post in range(len(posts))])
        if [record.original for record in found[-1]] != list(posts):
            raise InputError("The run was written from other posts than this corpus now gives.")
    return found


def results(authors: Sequence[Sequence[Record]]) -> list[Posts]:
    return [[record.result for record in own] for own in authors]
