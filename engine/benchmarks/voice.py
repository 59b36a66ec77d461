"""Rewrite and the writer's table. Its files hold corpus text, so keep them out of the project."""

import argparse
import json
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.protocol import POSTS
from benchmarks.rewriter.linking import Linker, load_views, percent
from benchmarks.rewriter.records import finished, read_records, results, run_file
from benchmarks.rewriter.studies import load_plan
from ownhand.style.habits.table import learn_table
from ownhand.training.corpus import read_corpus

_DRAFTS = Path(__file__).parent / "data" / "stiff-drafts.txt"
_CORPORA = ("reddit-dev", "blog-dev")
_IN_A_LINE_UP, _SHOWN_CHARACTERS = 5, 350


def closed(corpora: Path, work: Path, runs: list[str], authors: int) -> None:
    """The distance that each run closes, over both corpora, and its lead over the first run."""
    for view in load_views(corpora, work / "cache"):
        gaps, gains = [], []
        for corpus in _CORPORA:
            plan = load_plan(corpora, corpus, "rewrite")
            linker = Linker(plan.study, view, work / "cache")
            posts = [case.posts for case in plan.cases[:authors]]
            files = (run_file(work, corpus, "rewrite", run) for run in runs)
            written = [results(finished(read_records(file), posts)) for file in files]
            own = [writer.targets for writer in plan.study.scored[:authors]]
            start, goal, *reached = (np.diagonal(linker.scores(t)) for t in (posts, own, *written))
            gaps.append(goal - start)
            gains.append(np.array(reached) - start)
        parts = [*zip(_CORPORA, gaps, gains, strict=True)]
        for name, gap, gain in (*parts, ("both", np.hstack(gaps), np.hstack(gains))):
            rows = [*zip(runs, gain, strict=True), ("lead", gain[-1] - gain[0])]
            print(f"{view.name}, {name}:", *(f"{run} {_share(own, gap)}" for run, own in rows))


def spellings(corpora: Path, file: Path) -> None:
    """Each spelling that is learned of a blogger, for a reader to mark right or wrong."""
    authors = read_corpus(corpora, "blog-dev")
    tables = [[e for e in learn_table(a.texts) if e.kind == "spelling"] for a in authors]
    rows = [f"{e.form} = {e.plain} | {e.example}\n" for table in tables for e in table]
    Random(0).shuffle(rows)
    file.write_text("".join(f"{n}. {row}" for n, row in enumerate(rows, 1)), encoding="utf-8")
    print(f"{len(rows)} spellings, of {sum(map(bool, tables))} of {len(authors)} bloggers")


def line_up(corpora: Path, file: Path) -> None:
    """Each draft is rewritten for one of five bloggers, drawn at random. It prints which."""
    from ownhand import Engine

    engine, random, authors = Engine(), Random(0), read_corpus(corpora, "blog-dev")
    rows, answers = [], []
    for seed, draft in enumerate(_DRAFTS.read_text(encoding="utf-8").splitlines()):
        five, answer = random.sample(authors, _IN_A_LINE_UP), random.randrange(_IN_A_LINE_UP)
        # The reader sees posts that the profile lacks.
        shown = [[post.rows[0][:_SHOWN_CHARACTERS] for post in own.posts[:POSTS]] for own in five]
        profile = [row for post in five[answer].posts[POSTS:] for row in post.rows]
        text = engine.rewrite(draft, engine.style(profile), seed=seed).text
        rows.append({"text": text, "bloggers": dict(zip("ABCDE", shown, strict=True))})
        answers.append("ABCDE"[answer])
    file.write_text(json.dumps(rows, ensure_ascii=False, indent=1), encoding="utf-8")
    print(*answers)


def _share(gain: np.typing.NDArray[np.float64], gap: np.typing.NDArray[np.float64]) -> str:
    return percent(lambda rows: float(gain[rows].sum() / gap[rows].sum()), len(gap))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voice", description=__doc__)
    parser.add_argument("command", choices=("closed", "spellings", "line-up"))
    parser.add_argument("corpora", type=Path)
    parser.add_argument("path", type=Path, help="the folder of runs, or the file to write")
    parser.add_argument("--run", action="append", help="closed: as `benchmarks.rewriter` wrote it")
    parser.add_argument("--authors", type=int, default=30, help="closed: of each corpus")
    options = parser.parse_args()
    if options.command == "closed":
        closed(options.corpora, options.path, options.run, options.authors)
    else:
        (spellings if options.command == "spellings" else line_up)(options.corpora, options.path)


if __name__ == "__main__":
    main()
