"""Attribution of one anonymized essay among the 45 writers of `ebg`."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.attackers import Attackers
from benchmarks.protocol import Posts, Study, Subject
from benchmarks.rows import read_rows
from benchmarks.runs import Runs, revised
from ownhand.revise.settings import Settings


def report(corpora: Path, work: Path | None, authors: int, settings: Settings) -> None:
    """The first essay is the target. The attacker and the profile take turns at the others."""
    essays: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in read_rows(corpora, "ebg", ("author", "text", "kind")):
        essays[row["author"]][row["kind"]].append(row["text"])
    own = [kinds["sample"] for kinds in essays.values()]
    subjects = [Subject(samples[1::2], samples[:1], samples[2::2]) for samples in own]
    runs = Runs(study := Study(subjects, subjects), "ebg", work)

    def anonymized(author: int) -> Posts:
        seeded = Settings(settings.effort, author, settings.strength)
        essay, style = subjects[author].targets, runs.style(author, False)
        return revised(runs.engine, "anonymize", essay, style, seeded)

    sets: dict[str, Sequence[Posts]] = {
        "untouched": runs.untouched(authors),
        "anonymized": runs.kept(f"{settings.effort}-{settings.strength}", authors, anonymized),
        "their own disguise": [kinds["obfuscation"] for kinds in essays.values()][:authors],
    }
    attackers = Attackers(study)
    for name, texts in sets.items():
        scores = attackers.scores(texts)
        hits = {a: int((s.argmax(axis=1) == np.arange(authors)).sum()) for a, s in scores.items()}
        print(f"{name}: named first, of {authors}: {hits}")
