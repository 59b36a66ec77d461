import argparse
from pathlib import Path

from benchmarks import (
    adversaries,
    essays,
    guard,
    linking,
    residue,
    revising,
    speed,
)
from benchmarks.protocol import SCORED, load_study
from benchmarks.runs import Runs
from ownhand.errors import OwnhandError
from ownhand.revise.settings import DEFAULT_EFFORT, DEFAULT_STRENGTH, EFFORTS, Settings

_LINKED = ("reddit-dev", "blog-dev", "reddit-dev:across-topics", "styll")
_ON_A_STUDY = ("anonymize", "rewrite", "meaning", "drift", "adversaries", "residue")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    names = ["link", *_ON_A_STUDY, "essays", "speed", "guard"]
    parser.add_argument("benchmark", choices=names)
    parser.add_argument("data", type=Path, help="the folder of corpora; for guard, a file of cases")
    parser.add_argument("--corpus", help="reddit-dev by default; tune only on `tuning`")
    parser.add_argument("--authors", type=int, default=SCORED, help="how many to revise or time")
    parser.add_argument("--effort", choices=EFFORTS, default=DEFAULT_EFFORT)
    parser.add_argument("--strength", type=float, default=DEFAULT_STRENGTH)
    parser.add_argument("--seen", action="store_true", help="the profile is the attacker's posts")
    parser.add_argument("--sentences", type=int, help="how many to judge for entailment, at most")
    parser.add_argument("--work", type=Path, help="a folder that keeps the revised texts")
    options = parser.parse_args()
    try:
        _run(options, Settings(options.effort, strength=options.strength))
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


def _run(options: argparse.Namespace, settings: Settings) -> None:
    if options.benchmark == "guard":
        return guard.report(options.data)
    if options.benchmark == "link":
        return linking.report(options.data, [options.corpus] if options.corpus else _LINKED)
    if options.benchmark == "essays":
        return essays.report(options.data, options.work, min(options.authors, 45), settings)
    corpus = options.corpus or "reddit-dev"
    runs = Runs(study := load_study(options.data, corpus), corpus, options.work)
    # Rewrite aims each writer at the next, so the last has no aim.
    authors = min(
        options.authors, len(study.scored) - (options.benchmark in ("rewrite", "meaning"))
    )
    reports = {
        "anonymize": lambda: revising.anonymize(runs, authors, settings, options.seen),
        "rewrite": lambda: revising.rewrite(runs, authors, settings, options.seen),
        "meaning": lambda: revising.meaning(runs, authors, settings, options.sentences),
        "drift": lambda: revising.drift(runs, authors, settings),
        "adversaries": lambda: adversaries.report(runs, authors, settings),
        "residue": lambda: residue.report(study, runs.anonymized(authors, settings)),
        "speed": lambda: speed.report(study, authors),
    }
    return reports[options.benchmark]()


main()
