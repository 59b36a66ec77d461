import argparse
from pathlib import Path

from benchmarks.differential import speed, study, trade_off
from benchmarks.protocol import SCORED, load_study
from ownhand.errors import OwnhandError

_TIMED_EXCERPTS = 8


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.differential")
    parser.add_argument("benchmark", choices=["study", "trade-off", "speed"])
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("--count", type=int, help="how many excerpts or authors")
    parser.add_argument("--work", type=Path, help="a folder, outside the project, for the rewrites")
    parser.add_argument("--images", type=Path, help="a folder for the charts")
    options = parser.parse_args()
    corpora, count = options.corpora, options.count
    if count is not None and count < 2:
        parser.error("--count must be 2 or more")
    if options.benchmark != "speed" and options.work is None:
        parser.error(f"{options.benchmark} needs --work")
    try:
        if options.benchmark == "speed":
            speed.report(study.excerpts(corpora, count or _TIMED_EXCERPTS))
        elif options.benchmark == "study":
            study.report(corpora, count or study.EXCERPTS, options.work, options.images)
        else:
            writers = load_study(corpora, "reddit-dev")
            trade_off.report(writers, count or SCORED, options.work, options.images)
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


main()
