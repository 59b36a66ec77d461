import argparse
import time
from pathlib import Path

from benchmarks import features, guard, linking, speed
from ownhand.errors import OwnhandError

_LINKED = ("reddit-dev", "blog-dev", "reddit-dev:across-topics", "styll")
_CLOCKS = time.monotonic, time.process_time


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
    commands.add_parser("peers").add_argument("--cpu-time", action="store_true")
    commands.add_parser("features").add_argument("--words", type=int, default=5000)
    options = parser.parse_args()
    try:
        if options.benchmark == "guard":
            guard.report(options.cases)
        elif options.benchmark == "link":
            linking.report(options.corpora, [options.corpus] if options.corpus else _LINKED)
        elif options.benchmark == "features":
            features.report(options.words)
        elif options.benchmark == "speed":
            speed.report(options.words, _CLOCKS[options.cpu_time])
        else:
            from benchmarks import peers

            peers.report(_CLOCKS[options.cpu_time])
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


main()
