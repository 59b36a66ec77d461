import argparse
from dataclasses import fields
from pathlib import Path

from benchmarks.rewriter import reading
from benchmarks.rewriter.records import run_file
from benchmarks.rewriter.scoring import Scoring
from benchmarks.rewriter.studies import GOALS, load_plan, usual_authors
from ownhand.errors import InputError, OwnhandError
from ownhand.revise.guard.judgement import APPLIED
from ownhand.revise.settings import DEFAULT_EFFORT, EFFORTS, Settings, Weights

_COMMANDS = {
    "write": "revise the posts into a run, or go on with it",
    "score": "linking in four views, and facts altered; with --meaning, the judges too",
    "facts": "list each post in which a number, name, negation, person or protected span changed",
    "adversaries": "attackers who know of Ownhand",
    "drift": "the register drift of the first run, as a share of the second's",
    "sample": "draw the model's applied wordings into --file, for a reader to label",
    "tally": "count the labels in --file",
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.rewriter",
        epilog="\n".join(f"{name:12} {purpose}" for name, purpose in _COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("command", choices=_COMMANDS)
    add("--corpora", type=Path, required=True, help="the folder of corpora")
    add("--work", type=Path, required=True, help="a folder for the runs; it will hold corpus text")
    add(
        "--corpus",
        default="tuning",
        help="to tune: tuning, tuning-stackexchange, tuning-essays; "
        "to measure: reddit-dev, blog-dev, ebg, peers",
    )
    add("--goal", choices=GOALS, help="anonymize by default, and rewrite on peers")
    add("--run", action="append", help="its name; repeat this to score runs side by side")
    add("--authors", type=_positive, help="30 to anonymize, 20 to rewrite, 12 essays, 15 pairs")
    add("--skip", type=int, default=0, help="how many authors to pass over")
    add("--effort", choices=EFFORTS, default=DEFAULT_EFFORT)
    experts = [field.name for field in fields(Weights)]
    add("--without", choices=experts, action="append", default=[], help="write: an expert to drop")
    add("--doubt", type=float, default=APPLIED, help="write: the most that Anonymize applies")
    add("--known", action="store_true", help="write: revise the attacker's posts too")
    add("--meaning", action="store_true", help="score: similarity and entailment too, slowly")
    add("--count", type=_positive, default=100, help="how many to judge for entailment, or to draw")
    add("--seed", type=int, default=0, help="of the draw")
    add("--file", type=Path, help="the sample")
    options = parser.parse_args()
    options.goal = options.goal or ("rewrite" if options.corpus == "peers" else "anonymize")
    options.authors = options.authors or usual_authors(options.corpus, options.goal)
    if options.command in ("sample", "tally") and options.file is None:
        parser.error(f"{options.command} needs --file")
    try:
        _run(options, options.run or [])
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def _run(options: argparse.Namespace, runs: list[str]) -> None:
    if options.command == "tally":
        return reading.tally(options.file)
    if options.command in ("write", "sample") and len(runs) != 1:
        raise InputError(f"{options.command} needs one --run.")
    if options.command == "write":
        return _write(options, runs[0])
    corpus, goal = options.corpus, options.goal
    scoring = Scoring(
        options.corpora, options.work, corpus, goal, runs, options.authors, options.skip
    )
    print(f"{goal}, {corpus}, {scoring.authors} authors, with 95% intervals")
    if options.command == "sample":
        return reading.draw(scoring.records(runs[0]), options.count, options.seed, options.file)
    if options.command == "facts":
        return scoring.facts(is_listed=True)
    if options.command == "adversaries":
        return scoring.adversaries()
    if options.command == "drift":
        return scoring.drift()
    scoring.linking()
    scoring.changes()
    scoring.facts(is_listed=False)
    return scoring.meaning(options.count) if options.meaning else None


def _write(options: argparse.Namespace, run: str) -> None:
    from benchmarks.rewriter.revise import remembering
    from benchmarks.rewriter.writing import write
    from ownhand import Engine

    plan = load_plan(options.corpora, options.corpus, options.goal, options.skip)
    file = run_file(options.work, options.corpus, options.goal, run)
    settings = Settings(options.effort, weights=Weights(**dict.fromkeys(options.without, 0.0)))
    with remembering(options.work / "candidates" / options.corpus, options.doubt):
        write(Engine(), plan, options.goal, file, options.authors, settings, options.known)


main()
