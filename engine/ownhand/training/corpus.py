"""Reads author corpora, and decides which authors the encoder never sees."""

import gzip
import json
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ownhand.errors import InputError

TRAINING_CORPORA = ("reddit-train", "tweets")
FEWEST_POSTS = 8
_SET_ASIDE_PERCENT = 22


@dataclass(frozen=True)
class Post:
    rows: list[str] = field(repr=False)
    topic: str


@dataclass(frozen=True)
class Author:
    name: str
    corpus: str
    posts: list[Post] = field(repr=False)

    @property
    def texts(self) -> list[str]:
        return [row for post in self.posts for row in post.rows]

    @property
    def topic(self) -> str:
        return Counter(post.topic for post in self.posts).most_common(1)[0][0]

    @property
    def role(self) -> Literal["fit", "cohort", "calibration"]:
        """By a hash of the name, so that it does not depend on the order of the file."""
        bucket = zlib.crc32(self.name.encode()) % 100
        if bucket >= _SET_ASIDE_PERCENT:
            return "fit"
        return "cohort" if bucket % 2 else "calibration"


def read_corpus(folder: Path, name: str) -> list[Author]:
    """`<name>.jsonl.gz` has rows of author, text, topic and post; a post may have several."""
    path = folder / f"{name}.jsonl.gz"
    authors: dict[str, dict[object, Post]] = {}
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            for row in map(json.loads, filter(str.strip, lines)):
                posts = authors.setdefault(row["author"], {})
                posts.setdefault(row["post"], Post([], row["topic"])).rows.append(row["text"])
    except (OSError, EOFError) as error:
        reason = getattr(error, "strerror", None) or "it is not a complete gzip file"
        raise InputError(f"Cannot read {path}: {reason}.") from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is not JSON Lines of author, text, topic and post.") from error
    return [Author(author, name, list(posts.values())) for author, posts in authors.items()]
