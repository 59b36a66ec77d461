"""Continuations for a reader to judge: of each writer, five later posts that are cut short."""

import json
import time
from collections.abc import Sequence
from random import Random

from benchmarks.suggesting.writers import Writer
from ownhand import Engine

_EACH = 5
_FEWEST_WORDS, _MOST_WORDS = 8, 40


def drafts_of(writer: Writer) -> list[str]:
    """Each stops after a word drawn at random, so most stop within a sentence."""
    random = Random(0)
    posts = [words for post in writer.later if len(words := post.split()) > 2 * _FEWEST_WORDS]
    cuts = (random.randint(_FEWEST_WORDS, min(len(own) - 4, _MOST_WORDS)) for own in posts)
    return [" ".join(own[:cut]) for own, cut in zip(posts[:_EACH], cuts, strict=False)]


def report(writers: Sequence[Writer], authors: int) -> None:
    """Prints JSON Lines, with the largest language model that is installed."""
    engine = Engine()
    for writer in [own for own in writers if len(drafts_of(own)) == _EACH][:authors]:
        me = engine.style(writer.profile)
        for seed, draft in enumerate(drafts_of(writer)):
            start = time.process_time()
            added = engine.continue_text(draft, me, seed=seed)
            seconds = round(time.process_time() - start, 1)
            print(json.dumps({"draft": draft, "added": added, "seconds": seconds}), flush=True)
