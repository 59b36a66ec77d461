"""Made-up corpora: every author draws on the same words, with quirks of their own."""

import gzip
import json
from random import Random

WORDS = "the a we they it was is not and but so to of in on went saw made garden train letter"
QUIRKS = "honestly maybe really just anyway also though indeed quite well still perhaps"


def write_corpus(folder, name, authors, posts=24):
    with gzip.open(folder / f"{name}.jsonl.gz", "wt") as file:
        for author in range(authors):
            random = Random(f"{name}{author}")
            words = WORDS.split() + random.sample(QUIRKS.split(), 3) * 2
            case, ending = (
                random.choice([str.lower, str.capitalize]),
                random.choice([".", "!", "...", ""]),
            )
            for post in range(posts):
                text = case(" ".join(random.choices(words, k=12))) + ending
                row = {
                    "author": f"{name}-{author}",
                    "text": text,
                    "topic": "ab"[post % 2],
                    "post": post,
                }
                file.write(json.dumps(row) + "\n")
