"""Writes wordings for the guard's labels: `python -m research.wordings CORPORA POSTS OUTPUT`.

`POSTS` has an invented post on each line. Each piece is steered against a training author, with
every draw of the default effort. With `--changes`, it writes Rewrite's single changes toward that
author. The guard's model card says how to label them.
"""

import argparse
import json
from pathlib import Path
from random import Random

from ownhand.models.cache import ModelCache
from ownhand.models.device import choose_device
from ownhand.revise.branching import Branching
from ownhand.revise.changes import only_change
from ownhand.revise.pieces import cut
from ownhand.revise.proposers.retouching import DRAWS
from ownhand.revise.proposers.rewording import PLANS
from ownhand.revise.rewriter import Request, Rewriter
from ownhand.revise.settings import DEFAULT_EFFORT
from ownhand.revise.steering import Steering
from ownhand.style.patterns import PatternRates
from ownhand.training.corpus import read_corpus


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m research.wordings")
    for name in ("corpora", "posts", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--changes", action="store_true")
    options, random = parser.parse_args(), Random(0)
    authors = read_corpus(options.corpora, "reddit-train")
    posts = options.posts.read_text(encoding="utf-8").splitlines()
    pieces = [piece for post in posts for piece in cut(post)]
    draws = [draw for turn in PLANS[DEFAULT_EFFORT] for draw in turn.draws]
    kind, draws, pull = (Branching, [*DRAWS], 1) if options.changes else (Rewriter, draws, -1)
    requests = [
        Request(piece.source, draws, Steering(PatternRates(random.choice(authors).texts), pull), 0)
        for piece in pieces
    ]
    writer = ModelCache(choose_device()).writer
    with options.output.open("x", encoding="utf-8") as lines:
        for number, wordings in kind(writer, writer.adapter("rewriter")).write(requests):
            piece = pieces[number]
            new = sorted(set(filter(piece.fits, wordings)) - {piece.source})
            changes = (only_change(piece.source, own) for own in new)
            placed = [(own.span.start, own.span.end, own.replacement) for own in changes]
            row = {"source": piece.source, "unlabelled": placed if options.changes else new}
            lines.write(json.dumps(row) + "\n")


if __name__ == "__main__":
    main()
