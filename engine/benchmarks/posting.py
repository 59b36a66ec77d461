"""`python -m benchmarks.posting`: details, the linkability report and the likeness."""

import argparse
from pathlib import Path

from benchmarks import details, likeness, risk
from ownhand.errors import OwnhandError

_BENCHMARKS = ("details", "risk", "likeness")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.posting")
    parser.add_argument("benchmark", choices=_BENCHMARKS)
    parser.add_argument("data", type=Path, help="the folder of corpora, or labelled posts")
    parser.add_argument("--corpus", nargs="+", default=["reddit-dev"])
    parser.add_argument("--corpora", type=Path, help="for details, if the posts are real ones")
    parser.add_argument("--output", type=Path, help="for what was changed, or for the bands")
    parser.add_argument("--work", type=Path, help="for risk: the rewriter's benchmark folder")
    parser.add_argument("--run", nargs="+", default=["final"], help="for risk: the runs in it")
    try:
        _run(parser.parse_args())
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


def _run(options: argparse.Namespace) -> None:
    if options.benchmark == "details":
        details.report(options.data, options.corpora, options.output)
    elif options.benchmark == "risk":
        risk.report(options.data, options.corpus, options.work, options.run, options.output)
    else:
        likeness.report(options.data, options.corpus)


if __name__ == "__main__":
    main()
