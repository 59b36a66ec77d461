import argparse
import time
from pathlib import Path

from benchmarks import guard, linking, speed
from ownhand.errors import OwnhandError

_LINKED = ("reddit-dev", "blog-dev", "reddit-dev:across-topics", "styll")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    commands = parser.add_subparsers(dest="benchmark", required=True)
    link = commands.add_parser("link")
    link.add_argument("corpora", type=Path)
    link.add_argument("--corpus", help="tune only on `tuning`")
    commands.add_parser("guard").add_argument("cases", type=Path)
    timing = commands.add_parser("speed")
    timing.add_argument("--words", type=int, default=10_000, help="of the longest text")
    timing.add_argument("--cpu-time", action="store_true", help="for one thread on a busy machine")
    options = parser.parse_args()
    try:
        if options.benchmark == "guard":
            guard.report(options.cases)
        elif options.benchmark == "link":
            linking.report(options.corpora, [options.corpus] if options.corpus else _LINKED)
        else:
            speed.report(options.words, time.process_time if options.cpu_time else time.monotonic)
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


main()
