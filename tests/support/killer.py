"""Kills a process that imports and autosaves, over and over, and checks the store each time.

Prints the number of kills, and how many of them landed inside an import and inside a save.
"""

import os
import random
import signal
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path

import sqlalchemy as sa

from ownhand.importers.reading import read_paths
from ownhand.library import Library
from ownhand.store.records import Draft

BATCH = 25


def post(batch, number):
    return f"This is post {number} of batch {batch}, and it is not to be lost."


def draft(step):
    return f"Step {step} of a draft. " * 300


def work(key, turn, pipe):
    library, path = Library(key), Path("posts.csv")
    for step in count():
        name = f"{turn}.{step}"
        path.write_text("".join(["text\n", *(f'"{post(name, n)}"\n' for n in range(BATCH))]))
        harvest = read_paths([path])
        os.write(pipe, f"importing {name}\n".encode())
        library.add_harvest(str(turn), harvest)
        os.write(pipe, f"imported {name}\nsaving {step}\n".encode())
        library.store.drafts.save(Draft(str(turn), draft(step)))
        os.write(pipe, f"saved {step}\n".encode())


def killed(key, turn, chance):
    """What the process reported before it died."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            work(key, turn, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        lines = [pipe.readline()]
        time.sleep(chance.uniform(0, 0.06))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return [line.split() for line in (*lines, *pipe)]


def check(store, turn, events):
    def named(kind):
        return [name for event, name in events if event == kind]

    def posts(batches):
        return {post(batch, number) for batch in batches for number in range(BATCH)}

    assert store.texts(str(turn)) in (posts(named("imported")), posts(named("importing")))
    saved = store.drafts.load(str(turn))
    allowed = [None, *map(draft, named("saving"))][len(named("saved")) :]
    assert (saved and saved.text) in allowed


def main(kills):
    with closing(Library()) as library:
        key = library.store.recovery_key()
        # What is imported on first use is then not imported anew by each child.
        Path("posts.csv").write_text(f'text\n"{post("first", 0)}"\n')
        library.add_harvest("first", read_paths([Path("posts.csv")]))
    chance, reports = random.Random(1), []
    for turn in range(kills):
        reports.append(killed(key, turn, chance))
        # On the other turns, the next victim is the one that has to recover the journal.
        if turn % 2:
            with closing(Library(key)) as library:
                check(library.store, turn, reports[-1])
    with closing(Library(key)) as library:
        for turn, events in enumerate(reports):
            check(library.store, turn, events)
        with library.store._database.reading() as session:
            assert session.scalar(sa.text("PRAGMA integrity_check")) == "ok"
    moments = Counter(events[-1][0] for events in reports)
    print(len(reports), moments["importing"], moments["saving"])


main(int(sys.argv[1]))
