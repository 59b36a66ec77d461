"""`python -m benchmarks.profiles`: what the profile manager shows, and what an import costs."""

import argparse
from pathlib import Path

from benchmarks import flagging, importing, strength


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.profiles")
    parser.add_argument("benchmark", choices=["strength", "flags", "import"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--corpus", default="reddit-dev", help="tune only on `tuning`")
    parser.add_argument("--output", type=Path, help="for strength: write the meter's table here")
    parser.add_argument("--posts", type=int, nargs="+", default=importing.SIZES)
    options = parser.parse_args()
    if options.benchmark == "strength":
        strength.report(options.corpora, options.corpus, options.output)
    elif options.benchmark == "flags":
        flagging.report(options.corpora, options.corpus)
    else:
        importing.report(options.corpora, options.posts)


if __name__ == "__main__":
    main()
