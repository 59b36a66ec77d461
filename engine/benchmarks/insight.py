"""`python -m benchmarks.insight`: register analysis and Compare."""

import argparse
from pathlib import Path

from benchmarks import comparing, register, story_cloze


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.insight")
    parser.add_argument("benchmark", choices=["register", "cloze", "compare"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--corpus", default="reddit-dev", help="for compare: whose posts")
    parser.add_argument("--count", type=int, default=register.TEXTS_A_REGISTER)
    parser.add_argument("--output", type=Path, help="for register: write the panel's norms here")
    parser.add_argument("--cache", type=Path, help="for cloze: a file for the model's scores")
    options = parser.parse_args()
    if options.benchmark == "register":
        register.report(options.corpora, options.count, options.output)
    elif options.benchmark == "cloze":
        story_cloze.report(options.corpora, options.cache)
    else:
        comparing.report(options.corpora, options.corpus)


if __name__ == "__main__":
    main()
