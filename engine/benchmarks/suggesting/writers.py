"""Each writer's first 16 posts are the profile, and later ones the test."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.protocol import Posts, authors_of
from ownhand.engine import Engine
from ownhand.style.style import Source
from ownhand.suggest.limits import Lists
from ownhand.suggest.voice import Voice

PROFILE_POSTS = 16


@dataclass(frozen=True)
class Writer:
    profile: Posts
    later: Posts


def load_writers(corpora: Path, name: str) -> list[Writer]:
    posts = ([" ".join(post.rows) for post in author.posts] for author in authors_of(corpora, name))
    return [Writer(own[:PROFILE_POSTS], own[PROFILE_POSTS:]) for own in posts]


def voice_of(engine: Engine, samples: Sequence[str]) -> Voice:
    return engine.voice([Source(tuple(samples))], Lists())
