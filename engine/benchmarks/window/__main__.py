import argparse
from pathlib import Path

from benchmarks.suggesting.writers import load_writers
from benchmarks.window import actions, timing
from benchmarks.window.driving import own_store
from ownhand.text.language import is_english

_WRITERS = 100


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.window")
    parser.add_argument("benchmark", choices=["start", "load", "actions"])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--count", type=int, default=2000, help="how many actions")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    writers = load_writers(options.corpora, "reddit-dev")[:_WRITERS]
    posts = [post for writer in writers for post in writer.later if is_english(post)]
    with own_store({"me": writers[0].profile}):
        if options.benchmark == "start":
            timing.start()
        elif options.benchmark == "load":
            timing.under_load(posts)
        else:
            print(actions.play(posts, options.count, options.seed))


main()
