import argparse
from pathlib import Path

from benchmarks.suggesting import blending, continuations, latency, sense, speed, typist
from benchmarks.suggesting.writers import load_writers
from ownhand.errors import OwnhandError

_AUTHORS = {
    "next-word": 60,
    "typing": 30,
    "growth": 30,
    "continuations": 60,
    "sense": 10,
    "blending": 4,
    "speed": 8,
    "latency": 3,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.suggesting")
    parser.add_argument("benchmark", choices=list(_AUTHORS))
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--corpus", default="reddit-dev", help="tune only on `tuning`")
    parser.add_argument("--authors", type=int)
    parser.add_argument("--work", type=Path, help="a folder that keeps each author's results")
    parser.add_argument("--output", type=Path, help="for growth: write the app's table here")
    options = parser.parse_args()
    authors = options.authors or _AUTHORS[options.benchmark]
    work = options.work and options.work / options.corpus
    try:
        writers = load_writers(options.corpora, options.corpus)
        reports = {
            "next-word": lambda: typist.next_word(writers[:authors], work),
            "typing": lambda: typist.typing(writers[:authors], work),
            "growth": lambda: typist.growth(writers[:authors], work, options.output),
            "continuations": lambda: continuations.report(options.corpora, writers, authors, work),
            "sense": lambda: sense.report(writers, authors),
            "blending": lambda: blending.report(writers[:authors]),
            "speed": lambda: speed.report(writers[:authors]),
            "latency": lambda: latency.report(writers[:authors]),
        }
        reports[options.benchmark]()
    except OwnhandError as error:
        parser.exit(1, f"{error}\n")


main()
