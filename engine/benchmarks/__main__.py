import argparse
from pathlib import Path

from benchmarks import guard, linking, speed
from benchmarks.protocol import load_study
from ownhand.errors import OwnhandError

_LINKED = ("reddit-dev", "blog-dev", "reddit-dev:across-topics", "styll")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("benchmark", choices=["link", "speed", "guard"])
    parser.add_argument("data", type=Path, help="the folder of corpora; for guard, a file of cases")
    parser.add_argument("--corpus", help="reddit-dev by default; tune only on `tuning`")
    parser.add_argument("--authors", type=int, default=5, help="how many to time")
    parser.add_argument("--long", action="store_true", help="for speed: 1,500 words too")
    options = parser.parse_args()
    try:
        if options.benchmark == "guard":
            guard.report(options.data)
        elif options.benchmark == "link":
            linking.report(options.data, [options.corpus] if options.corpus else _LINKED)
        else:
            study = load_study(options.data, options.corpus or "reddit-dev")
            speed.report(study, options.authors, options.long)
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


main()
