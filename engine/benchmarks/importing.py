"""The time and memory that a large Reddit export takes, from the file to a learned Style."""

import csv
import multiprocessing
import os
import resource
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.rows import read_rows
from ownhand.importers.reading import read_paths
from ownhand.library import Library

SIZES = (10_000, 100_000)
_COLUMNS = ("id", "permalink", "date", "subreddit", "link", "parent", "body")


def report(corpora: Path, sizes: Sequence[int] = SIZES) -> None:
    posts = [row["text"] for row in read_rows(corpora, "reddit-train", ["text"])]
    for size in sizes:
        with TemporaryDirectory() as folder:
            _write_export(Path(folder, "comments.csv"), posts, size)
            # A process for each size, so that its peak memory and its start-up are its own.
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                print(pool.submit(_measure, Path(folder)).result(), flush=True)


def _write_export(path: Path, posts: Sequence[str], size: int) -> None:
    """The corpus may be smaller than the export, so a number keeps each post distinct."""
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(_COLUMNS)
        for number, post in enumerate(Random(0).choices(posts, k=size)):
            date = f"{2010 + number % 15}-01-{1 + number % 28:02} 12:00:00 UTC"
            rows.writerow([number, f"/r/a/{number}", date, "a", "", "", f"{post} {number}"])


def _measure(folder: Path) -> str:
    os.environ["OWNHAND_HOME"] = str(folder / "home")
    times = [time.perf_counter()]
    with closing(Library("benchmark")) as library:
        added = library.add_harvest("me", read_paths([folder / "comments.csv"]))
        times.append(time.perf_counter())
        from ownhand.engine import Engine

        engine = Engine()
        library.style("me", engine)
        times.append(time.perf_counter())
        library.add_text("me", "One more post, so that the style has to be brought up to date.")
        library.style("me", engine)
        times.append(time.perf_counter())
        words = library.strength("me").words
    start, imported, learned, updated = times
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    return (
        f"{added.new:,} posts, {words:,} words: import {imported - start:.1f} s, learn "
        f"{learned - imported:.1f} s, one more post {updated - learned:.1f} s, peak {peak:.2f} GB"
    )
