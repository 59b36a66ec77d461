"""`python -m benchmarks.posting`: details, the linkability report and the likeness."""

import argparse
from pathlib import Path

from benchmarks import details, leaks, likeness, risk
from benchmarks.protocol import SCORED
from ownhand.errors import OwnhandError

_BENCHMARKS = ("recall", "alarms", "details", "harmless", "risk", "likeness", "fit-likeness")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.posting")
    parser.add_argument("benchmark", choices=_BENCHMARKS)
    parser.add_argument("data", type=Path, help="the folder of corpora, or labelled posts")
    parser.add_argument("--corpus", nargs="+", default=["reddit-dev"])
    parser.add_argument("--authors", type=int, default=SCORED)
    parser.add_argument("--effort", default="quick", help="for details; quick is the table alone")
    parser.add_argument("--output", type=Path, help="for what was changed, or for the bands")
    parser.add_argument("--work", type=Path, help="for risk: the rewriter's benchmark folder")
    parser.add_argument("--run", nargs="+", default=["final"], help="for risk: the runs in it")
    try:
        _run(parser.parse_args())
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


def _run(options: argparse.Namespace) -> None:
    if options.benchmark == "recall":
        leaks.recall(options.data)
    elif options.benchmark == "details":
        details.labelled(options.data, options.effort, options.output)
    elif options.benchmark == "fit-likeness":
        likeness.fit(options.data)
    elif options.benchmark == "risk":
        risk.report(options.data, options.corpus, options.work, options.run, options.output)
    elif options.benchmark == "likeness":
        likeness.report(options.data, options.corpus)
    else:
        count = leaks.alarms if options.benchmark == "alarms" else details.ordinary
        for corpus in options.corpus:
            count(options.data, corpus, options.authors, options.output)


if __name__ == "__main__":
    main()
