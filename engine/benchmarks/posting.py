"""`python -m benchmarks.posting`: the content check and the linkability report."""

import argparse
from pathlib import Path

from benchmarks import details, leaks, likeness, risk
from benchmarks.protocol import SCORED


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.posting")
    parser.add_argument(
        "benchmark",
        choices=["recall", "alarms", "details", "harmless", "risk", "likeness", "fit-likeness"],
    )
    parser.add_argument("data", type=Path, help="the folder of corpora; or labelled posts")
    parser.add_argument("--corpus", default="reddit-dev", help="tune only on `tuning`")
    parser.add_argument("--authors", type=int, default=SCORED)
    parser.add_argument("--output", type=Path, help="for the findings, or for the fitted bands")
    parser.add_argument("--work", type=Path, help="a folder, outside the project, to resume from")
    parser.add_argument("--effort", default="quick", help="for details; quick is the table alone")
    options = parser.parse_args()
    if options.benchmark == "recall":
        leaks.recall(options.data)
    elif options.benchmark == "alarms":
        leaks.alarms(options.data, options.corpus, options.authors, options.output)
    elif options.benchmark == "details":
        details.labelled(options.data, options.effort, options.output)
    elif options.benchmark == "harmless":
        details.ordinary(options.data, options.corpus, options.authors, options.output)
    elif options.benchmark == "likeness":
        likeness.report(options.data, options.corpus)
    elif options.benchmark == "fit-likeness":
        likeness.fit(options.data)
    else:
        risk.report(options.data, options.corpus, options.authors, options.output, options.work)


if __name__ == "__main__":
    main()
