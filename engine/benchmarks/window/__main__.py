import argparse
from pathlib import Path

from benchmarks.suggesting.writers import load_writers
from benchmarks.window import actions, timing, views, whole_jobs
from benchmarks.window.driving import own_store
from ownhand.revise.settings import DEFAULT_EFFORT, EFFORTS
from ownhand.text.language import is_english

_WRITERS = 100


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.window")
    parser.add_argument(
        "benchmark", choices=["start", "load", "typing", "whole", "actions", "views"]
    )
    parser.add_argument("folder", type=Path, help="of the corpora, or for the pictures of views")
    parser.add_argument("--count", type=int, default=2000, help="how many actions")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", choices=EFFORTS, default=DEFAULT_EFFORT, help="of each job")
    parser.add_argument(
        "--seconds", type=float, nargs="+", default=(1, 2, 4, 8, 16, 45), help="before each Cancel"
    )
    options = parser.parse_args()
    if options.benchmark == "views":
        views.photograph(options.folder, options.effort)
        return
    writers = load_writers(options.folder, "reddit-dev")[:_WRITERS]
    posts = [post for writer in writers for post in writer.later if is_english(post)]
    with own_store({"me": writers[0].profile}):
        if options.benchmark == "start":
            timing.start()
        elif options.benchmark == "load":
            timing.under_load(posts, options.effort, options.seconds)
        elif options.benchmark == "typing":
            timing.typing(posts)
        elif options.benchmark == "whole":
            whole_jobs.measure(posts, options.effort)
        else:
            print(actions.play(posts, options.count, options.seed, options.effort))


main()
