"""Keeps each result on disk, so that a stopped benchmark can go on."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def kept(work: Path | None, name: str, count: int, make: Callable[[int], T]) -> list[T]:
    """`make` of each number below `count`, unless an earlier run has left it."""
    if work is None:
        return [make(number) for number in range(count)]
    (folder := work / name).mkdir(parents=True, exist_ok=True)
    files = [folder / f"{number}.json" for number in range(count)]
    for number, file in enumerate(files):
        if not file.exists():
            file.with_suffix(".part").write_text(json.dumps(make(number)), encoding="utf-8")
            file.with_suffix(".part").replace(file)
    return [json.loads(file.read_text(encoding="utf-8")) for file in files]
