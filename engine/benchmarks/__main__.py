import argparse
from pathlib import Path

from benchmarks import guard, linking, revising, speed
from benchmarks.protocol import SCORED, load_study
from ownhand.errors import OwnhandError
from ownhand.revise.settings import DEFAULT_STRENGTH

_LINKED = ("reddit-dev", "blog-dev", "reddit-dev:across-topics", "styll")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("benchmark", choices=["link", "anonymize", "rewrite", "speed", "guard"])
    parser.add_argument("data", type=Path, help="the folder of corpora; for guard, a file of cases")
    parser.add_argument("--corpus", help="reddit-dev by default; tune only on `tuning`")
    parser.add_argument("--authors", type=int, default=SCORED, help="how many to revise or time")
    parser.add_argument("--strength", type=float, default=DEFAULT_STRENGTH)
    parser.add_argument("--outputs", type=Path, help="a JSON file for the revised texts")
    options = parser.parse_args()
    try:
        if options.benchmark == "guard":
            guard.report(options.data)
        elif options.benchmark == "link":
            linking.report(options.data, [options.corpus] if options.corpus else _LINKED)
        else:
            study = load_study(options.data, options.corpus or "reddit-dev")
            if options.benchmark == "speed":
                speed.report(study, options.authors)
            else:
                job = revising.anonymize if options.benchmark == "anonymize" else revising.rewrite
                job(study, options.authors, options.strength, options.outputs)
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


main()
