"""`python -m benchmarks.tagger`: makes the tagger in three steps, and scores it."""

import argparse
from pathlib import Path

from benchmarks.tagger import meanings, scoring, teacher, training


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tagger")
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("vectors", help="write the word vectors").set_defaults(
        run=lambda _: meanings.write_vectors()
    )
    label = steps.add_parser("label", help="train the teacher, and have it label real sentences")
    label.add_argument("corpora", type=Path, help="the folder of corpora")
    label.add_argument("labels", type=Path, help="the file to write, outside the project")
    label.set_defaults(run=lambda options: teacher.label(options.corpora, options.labels))
    train = steps.add_parser("train", help="write the tagger's weights")
    train.add_argument("labels", type=Path, help="the file that `label` wrote")
    train.set_defaults(run=lambda options: training.train(options.labels))
    steps.add_parser("score", help="check the development posts").set_defaults(
        run=lambda _: scoring.report()
    )
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
